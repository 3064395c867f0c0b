package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.transform.duplicates.FlagDuplicatesInColumn;
import java.io.File;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepeatedReadsTest {

    private static final String JOB = """
            sources:
              in: {format: csv, path: "${data}/in.csv", schema: x INT}
            steps:
              first: {input: in, %s}
              second: {input: first, %s}
            sinks:
              out: {input: second, format: parquet, path: "${data}/out", mode: overwrite}
            """;

    private TestJobs jobs;

    @BeforeEach
    void createJobs(@TempDir Path directory) {
        jobs = new TestJobs(directory);
    }

    @Test
    void jobFailsIfAFileIsModifiedAfterTheFirstPass() {
        jobs.write("in.csv", "x\n1\n1\n2\n2\n");
        File input = jobs.folder().resolve("in.csv").toFile();
        jobs.spark()
                .udf()
                .register("touch", (UDF1<Integer, Boolean>) x -> input.setLastModified(5000), DataTypes.BooleanType);

        assertThatThrownBy(() -> jobs.run(JOB.formatted(
                        "transform: RemoveDuplicates, source_column: x", "transform: Map, f: {y: touch(x)}")))
                .hasMessageContaining("in.csv was modified while the run was reading it");
        assertThat(jobs.folder().resolve("out"))
                .satisfiesAnyOf(
                        out -> assertThat(out).doesNotExist(),
                        out -> assertThat(jobs.dataFiles("out")).isEmpty());
    }

    @Test
    void secondPassFromJavaFailsIfAFileIsModified() {
        jobs.spark()
                .range(4)
                .selectExpr("id % 2 AS x")
                .coalesce(1)
                .write()
                .parquet(jobs.folder().resolve("in").toString());
        Dataset<Row> flagged = FlagDuplicatesInColumn.apply(jobs.parquet("in"), "x", "flag", "True", "False");
        assertThat(flagged.filter("flag = 'True'").count()).isEqualTo(2);

        assertThat(new File(jobs.dataFiles("in").get(0)).setLastModified(5000)).isTrue();

        assertThatThrownBy(flagged::collectAsList)
                .hasStackTraceContaining("was modified after its duplicates were found");
    }

    @Test
    void spigotLeavesErrorsToALaterTotalThreshold() {
        jobs.write("in.csv", "x\n1\nbad\n2\n");
        String spigot = "transform: Spigot, path: '${data}/sample'";

        jobs.run(JOB.formatted(spigot, "transform: Filter, f: x > 0, totalThreshold: 5"));

        assertThat(jobs.rows("out")).containsExactly("1", "2");
        assertThatThrownBy(() -> jobs.run(JOB.formatted(spigot, "transform: Filter, f: x > 0")))
                .hasMessageContaining("no threshold allows any");
    }
}
