package io.github.gluesmith.plugin.fork;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.plugin.glue.GlueVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdkTest {

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({"1.8.0_402, 8", "11.0.2, 11", "16, 16", "16-ea, 16"})
    void refusesAJavaThatSparkCannotRunOn(String stated, int version) throws IOException {
        Path java = launcher();
        Files.writeString(home.resolve("release"), "IMPLEMENTOR=\"Us\"\nJAVA_VERSION=\"" + stated + "\"\n");

        assertThatThrownBy(() -> Jdk.at(java).requireCanRun(GlueVersion.V5_1))
                .hasMessageContainingAll("on Java " + version + ",", "jdkToolchain to version 17 or later");
    }

    @Test
    void refusesAFolderThatIsNoJdk() throws IOException {
        Path java = launcher();

        assertThatThrownBy(() -> Jdk.at(java)).hasMessageContaining("Point the toolchain's jdkHome at a whole JDK.");
    }

    private Path launcher() throws IOException {
        return Files.createFile(Files.createDirectory(home.resolve("bin")).resolve("java"));
    }
}
