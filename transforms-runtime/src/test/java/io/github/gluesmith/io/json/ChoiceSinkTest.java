package io.github.gluesmith.io.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.io.TestSource;
import io.github.gluesmith.run.TestJobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoiceSinkTest {

    private static final String RECORDS = """
            {"k":"a","v.w":"x \\"é\\"","box":{"items":[1,"1",null,{"n":true},{"n":[2]}]}}
            {"k":"a","v.w":0.12345678901234567891,"box":null}
            {"k":"a","v.w":[1,"b"],"box":{"items":[]}}
            {"k":"a","v.w":null,"box":{"items":null}}
            """;

    @TempDir
    Path directory;

    @Test
    void jsonHasOriginalValues() throws IOException {
        new TestSource("json", directory.resolve("out")).write("", readRecords());

        assertThat(readOutput(".txt")).isEqualTo(RECORDS);
    }

    @Test
    void runPublishesPartitionedJsonAndResolvedParquet() {
        TestJobs jobs = new TestJobs(directory);
        jobs.write("in/a.json", RECORDS);
        jobs.run("""
                sources:
                  in: {format: json, path: "${data}/in"}
                steps:
                  resolved: {transform: ResolveChoice, input: in, choice: make_struct}
                sinks:
                  out: {input: in, format: json, path: "${data}/out", partition_by: [k], compression: gzip}
                  typed: {input: resolved, format: parquet, path: "${data}/typed"}
                """);

        assertThat(jobs.dataFiles("out")).singleElement().asString().matches(".*/k=a/part-.*\\.json\\.gz");
        assertThat(new TestSource("json", directory.resolve("out"))
                        .schema(readRecords().schema())
                        .rows())
                .isEqualTo(readRecords().collectAsList());
        assertThat(jobs.rows("typed")).hasSize(4);
    }

    @Test
    void csvHasOriginalValues() throws IOException {
        new TestSource("csv", directory.resolve("out")).write("", readRecords().drop("box"));

        assertThat(readOutput(".csv"))
                .isEqualTo("k,v.w\na,\"x \"\"é\"\"\"\na,0.12345678901234567891\na,\"[1,\"\"b\"\"]\"\na,\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void typedSinkAsksForResolveChoice(String format) {
        Dataset<Row> rows = readRecords().select("box");

        assertThatThrownBy(() -> new TestSource(format, directory.resolve("out")).write("", rows))
                .hasMessageContainingAll("'box'", "ResolveChoice");
    }

    private Dataset<Row> readRecords() {
        return new TestSource("json", directory.resolve("in"))
                .file("a.json", RECORDS)
                .scan()
                .rows()
                .visible();
    }

    private String readOutput(String extension) throws IOException {
        return Files.readString(listOutput(extension).get(0));
    }

    private List<Path> listOutput(String extension) throws IOException {
        try (Stream<Path> files = Files.walk(directory.resolve("out"))) {
            return files.filter(file -> file.toString().endsWith(extension)).toList();
        }
    }
}
