package io.github.gluesmith.plugin.describe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.protocol.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransformReportTest {

    private final TransformReport report = new TransformReport(new Reply.Described(List.of(Map.of(
            "transform",
            Map.of(
                    "name",
                    "Sample",
                    "description",
                    "Keeps some rows. They are picked by chance.",
                    "args",
                    List.of(
                            Map.of("name", "frame", "type", "DynamicFrame", "description", "The rows."),
                            Map.of("name", "share", "type", "float", "optional", true, "defaultValue", "0.1")),
                    "returns",
                    Map.of("type", "DynamicFrame", "description", "Fewer rows."))))));

    @Test
    void listsFirstSentences() {
        assertThat(report.overview()).containsExactly("Sample  Keeps some rows.");
    }

    @Test
    void showsWhichArgumentsAreRequired() {
        assertThat(report.details("Sample"))
                .containsSequence("  frame (DynamicFrame, required)", "    The rows.", "  share (float, default 0.1)");
    }

    @Test
    void writesAListWhenNoTransformIsNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("new/all.json");

        report.writeJson(Optional.empty(), file);

        assertThat(new ObjectMapper()
                        .readTree(file.toFile())
                        .at("/0/transform/name")
                        .asText())
                .isEqualTo("Sample");
    }

    @Test
    void suggestsTheNearestName() {
        assertThatThrownBy(() -> report.details("sampel"))
                .hasMessage("Cannot find the transform 'sampel'. Did you mean 'Sample'?");
    }
}
