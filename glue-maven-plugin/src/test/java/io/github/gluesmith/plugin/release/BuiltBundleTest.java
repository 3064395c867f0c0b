package io.github.gluesmith.plugin.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltBundleTest {

    @TempDir
    Path folder;

    @Test
    void readsVersion1OfTheFileBesideABundle() throws IOException {
        Path jar = Files.writeString(folder.resolve("app-glue.jar"), "first");
        Files.copy(Path.of("src/test/resources/stored-formats/v1/app-glue.schemas.json"), BuiltBundle.notesOf(jar));

        assertThat(BuiltBundle.read(jar))
                .isEqualTo(new BuiltBundle(
                        jar, List.of("5.1"), List.of(new Reply.SinkSchema("orders", "b", Map.of("id", "bigint")))));
    }

    @Test
    void schemasCountOnlyForTheJarThatTheyWereWrittenFor() throws IOException {
        Path jar = Files.writeString(folder.resolve("app-glue.jar"), "one");
        BuiltBundle built = new BuiltBundle(
                jar, List.of("5.1"), List.of(new Reply.SinkSchema("zips", "towns", Map.of("pop", "int"))));
        built.writeNotes();
        assertThat(BuiltBundle.read(jar)).isEqualTo(built);

        Files.writeString(jar, "another");
        assertThat(BuiltBundle.read(jar).schemas()).isEmpty();
    }
}
