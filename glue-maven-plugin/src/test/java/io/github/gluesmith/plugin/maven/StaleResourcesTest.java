package io.github.gluesmith.plugin.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.model.Resource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleResourcesTest {

    @TempDir
    Path base;

    private final Resource resource = new Resource();

    @BeforeEach
    void setUp() {
        resource.setDirectory("resources");
    }

    @Test
    void deletesWhatNeitherAResourceNorTheCompilerMakes() throws IOException {
        resource.setTargetPath("conf");
        resource.addExclude("*.local");
        create("resources/kept.txt", "resources/now-excluded.local");
        List<Path> kept = create("target/classes/conf/kept.txt", "target/classes/A.class", "target/classes/generated");
        List<Path> stale = create("target/classes/conf/now-excluded.local", "target/classes/kept.txt");
        Path list = create("target/maven-status/maven-compiler-plugin/compile/default-compile/createdFiles.lst")
                .getFirst();
        Files.writeString(list, "A.class\ngenerated\n");

        assertThat(delete(false)).isTrue();

        assertThat(kept).allMatch(Files::exists);
        assertThat(stale).noneMatch(Files::exists);
        assertThat(delete(false)).isFalse();
    }

    @Test
    void whereOtherPluginsWriteOnlyAFormerResourceGoes() throws IOException {
        Path source = create("resources/old.txt").getFirst();
        List<Path> copies = create("target/classes/old.txt", "target/classes/git.properties");
        assertThat(delete(true)).isFalse();
        Files.delete(source);

        assertThat(delete(true)).isTrue();

        assertThat(copies).filteredOn(Files::exists).containsExactly(copies.get(1));
    }

    private boolean delete(boolean othersWrite) throws IOException {
        return new StaleResources(base, List.of(resource), base.resolve("target"), base.resolve("target/classes"))
                .delete(othersWrite);
    }

    private List<Path> create(String... names) throws IOException {
        List<Path> files = Stream.of(names).map(base::resolve).toList();
        for (Path file : files) {
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
        return files;
    }
}
