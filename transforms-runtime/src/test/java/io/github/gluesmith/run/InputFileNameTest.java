package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputFileNameTest {

    private static final String JOB = """
            sources:
              in: {format: json, path: "${data}/in"}
            steps:
              named: {transform: Map, input: in, f: {file: input_file_name()}}
              step: {input: named, %s}
              kept: {transform: Filter, input: step, f: "%s LIKE '%%/b.json'"}
            sinks:
              all: {input: step, format: parquet, path: "${data}/all"}
              out: {input: kept, format: parquet, path: "${data}/out"}
            """;

    private TestJobs jobs;

    @BeforeEach
    void createJobs(@TempDir Path directory) {
        jobs = new TestJobs(directory);
        jobs.write("in/a.json", "{\"n\":1}\n");
        jobs.write("in/b.json", "{\"n\":2}\n");
    }

    @Test
    void filterAndGroupBySeeFileOfEachRow() {
        jobs.run("""
                sources:
                  in: {format: json, path: "${data}/in"}
                steps:
                  kept: {transform: Filter, input: in, f: "input_file_name() LIKE '%/b.json'"}
                  counts:
                    transform: Sql
                    input: in
                    query: SELECT right(f, 6) AS f, count(*) AS n FROM (SELECT input_file_name() AS f FROM in) GROUP BY 1
                sinks:
                  out: {input: kept, format: parquet, path: "${data}/out"}
                  totals: {input: counts, format: parquet, path: "${data}/totals"}
                """);

        assertThat(jobs.rows("out")).containsExactly("2");
        assertThat(jobs.rows("totals")).containsExactly("a.json,1", "b.json,1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"transform: Repartition, num_partitions: 2", "transform: Filter, f: rand() < 2"})
    void refusesCallAfterShuffleOrCheckpoint(String step) {
        assertThatThrownBy(() -> jobs.run(JOB.formatted(step, "input_file_name()")))
                .hasMessageContaining("Map step directly after the source");

        jobs.run(JOB.formatted(step, "file"));
        assertThat(jobs.rows("out")).singleElement().asString().startsWith("2,file:/");
    }
}
