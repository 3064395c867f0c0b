package io.github.gluesmith.io.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.io.TestSource;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.viewfs.ConfigUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFilesTest {

    private final Configuration hadoop = new Configuration();

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() {
        TestSource source = new TestSource("csv", folder);
        Stream.of(
                        "b",
                        "a/z=01001/x",
                        "a/_id=a%2Fb+c/x",
                        "_SUCCESS",
                        ".b.crc",
                        "_gluesmith/run/x",
                        "a_$folder$",
                        "é [1]/x")
                .forEach(name -> source.file(name, "1"));
    }

    @Test
    void listsVisibleFilesByPathWithTheirPartitions() {
        SourceFiles files = SourceFiles.list(hadoop, folder.toString());

        assertThat(names(files)).containsExactly("a/_id=a%2Fb+c/x", "a/z=01001/x", "b", "é [1]/x");
        assertThat(files.files())
                .extracting(SourceFile::partitions)
                .containsExactly(Map.of("_id", "a/b+c"), Map.of("z", "01001"), Map.of(), Map.of());
    }

    @Test
    void listsTheSameThroughAnotherFileSystem() {
        ConfigUtil.addLink(hadoop, "lake", "/data", folder.toUri());

        assertThat(SourceFiles.list(hadoop, "viewfs://lake/data").files())
                .extracting(file -> file.name().replace("viewfs://lake/data/", ""))
                .isEqualTo(names(SourceFiles.list(hadoop, folder)));
    }

    @Test
    void aGlobHidesWhatAFolderHides() {
        assertThat(SourceFiles.list(hadoop, folder + "/*")).isEqualTo(SourceFiles.list(hadoop, folder));
        assertThat(SourceFiles.list(hadoop, folder + "/a/z=*").files())
                .extracting(SourceFile::partitions)
                .containsExactly(Map.of("z", "01001"));
    }

    @Test
    void takesThePathItselfLiterally() {
        assertThat(names(SourceFiles.list(hadoop, folder.resolve("é [1]")))).containsExactly("é [1]/x");
        assertThat(names(SourceFiles.list(hadoop, folder + "/_gluesmith"))).containsExactly("_gluesmith/run/x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/nothing", "/nothing/*.csv", "/*.csv"})
    void namesAMissingPath(String path) {
        assertThatThrownBy(() -> SourceFiles.list(hadoop, folder + path))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining("Cannot find any file or folder at '" + folder + path);
    }

    @Test
    void anEmptyFolderHasNoFiles() throws IOException {
        assertThat(SourceFiles.list(hadoop, Files.createDirectory(folder.resolve("empty")))
                        .files())
                .isEmpty();
    }

    private List<String> names(SourceFiles files) {
        return files.files().stream()
                .map(file -> file.name().replace(folder + "/", ""))
                .toList();
    }
}
