package io.github.gluesmith.plugin.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StarterTest {

    @TempDir
    Path module;

    private List<String> init(String job) throws IOException {
        NewFiles files = new NewFiles(module);
        new Starter(module, Optional.of(job), Optional.empty()).addTo(files, version -> {
            throw new AssertionError("No engine is needed");
        });
        return files.write();
    }

    @Test
    void nothingIsOverwrittenAndARefusalWritesNothing() throws IOException {
        assertThat(init("orders")).hasSize(3).allMatch(line -> line.startsWith("Wrote "));
        Path job = Files.writeString(module.resolve("src/main/glue/orders.yaml"), "mine");
        Files.writeString(module.resolve("src/test/glue/samples/next.csv"), "mine");

        assertThat(init("Orders")).singleElement().asString().startsWith("Kept the job");
        assertThatThrownBy(() -> init("next")).hasMessageContaining("samples/next.csv exists");
        assertThatThrownBy(() -> init("../up")).hasMessageContaining("Invalid job name");
        assertThat(job).hasContent("mine");
        assertThat(job.getParent().toFile().list()).containsExactly("orders.yaml");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "007",
                "a: b # c",
                "${data} $${x}",
                "@flag@",
                "\"q\"\\n",
                "a\nb\u0085\u2028\u007f",
                "😀 é"
            })
    void oddNamesAndOptionsStayText(String text) throws IOException {
        String yaml =
                new StarterJob("j", "csv", Map.of("nullValue", text), "s.csv", Map.of(text, "string"), text).job();

        Problems problems = new Problems();
        JobSpec job = JobReader.read(new JobFile("j.yaml", yaml), problems).orElseThrow();
        ParameterValues values = ParameterValues.of(job, Map.of(), problems);
        assertThat(problems.all()).isEmpty();
        assertThat(List.of(
                        job.sources().getFirst().settings().get("nullValue").orElseThrow(),
                        job.steps().getFirst().settings().get("source_column").orElseThrow()))
                .extracting(node -> ValueType.TEXT.read(values.expand(node)))
                .containsOnly(text);
    }

    @ParameterizedTest
    @CsvSource({"Sales 2027.TSV.GZ, Sales 2027|.tsv|.gz|csv", "part-0.snappy.parquet, part-0.snappy|.parquet||parquet"})
    void aFilesNameTellsItsFormat(String name, String expected) throws IOException {
        DataFile file = DataFile.of(Files.createFile(module.resolve(name)), Optional.empty(), Map.of());

        assertThat(String.join("|", file.stem(), file.extension(), file.compression(), file.format()))
                .isEqualTo(expected);
    }

    @Test
    void onlyTheLinesThatAPomLacksArePrinted() {
        Build build = new Build();
        assertThat(missing(build)).contains("<build><plugins>", "<version>1</version>", "<goal>validate</goal>");

        build.setPluginManagement(new PluginManagement());
        build.getPluginManagement().addPlugin(plugin("validate", "test", "bundle"));
        assertThat(missing(build)).contains("<plugin>").doesNotContain("<version>", "<executions>");

        build.setPlugins(List.of(plugin("validate", "bundle")));
        assertThat(missing(build)).contains("<goal>test</goal>").doesNotContain("<groupId>", "<goal>bundle</goal>");

        build.setPlugins(List.of(plugin("validate", "test", "bundle")));
        assertThat(missing(build)).isEmpty();
    }

    private static String missing(Build build) {
        return String.join("\n", MissingLines.of(build, plugin()));
    }

    private static Plugin plugin(String... goals) {
        Plugin plugin = new Plugin();
        plugin.setGroupId("io.github.gluesmith");
        plugin.setArtifactId("glue-maven-plugin");
        plugin.setVersion("1");
        PluginExecution execution = new PluginExecution();
        execution.setGoals(List.of(goals));
        plugin.addExecution(execution);
        return plugin;
    }
}
