package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.run.pipeline.RunSummary;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs whose columns and tables are known only once rows have been read. */
class ColumnStepsTest {

    private static final String TABLES = """
            sources:
              in: {format: json, path: "${data}/in.json"}
            steps:
              parsed: {transform: Unbox, input: in, path: body, format: json}
              lean: {transform: DropNullFields, input: parsed}
              typed:
                transform: ResolveChoice
                input: lean
                specs: [[n, cast:decimal(3,1)], ["body.items[].price", cast:long]]
              tables: {transform: Relationalize, input: typed, name: orders}
            sinks:
              all: {input: tables, format: parquet, path: "${data}/out/${key}", mode: append}
            """;

    private Path folder;
    private TestJobs jobs;

    @BeforeEach
    void start(@TempDir Path temp) {
        folder = temp;
        jobs = new TestJobs(temp);
        jobs.write("in.json", """
                {"n": 1, "unused": null, "body": "{\\"items\\": [{\\"price\\": 1, \\"tags\\": [1]}, {\\"price\\": \\"1\\", \\"tags\\": [1]}]}"}
                {"n": "2", "body": "{\\"items\\": [{\\"price\\": 2, \\"tags\\": [2]}]}"}
                """);
    }

    @Test
    void everyTableIsWrittenAndKeysStayApartBetweenRuns() {
        jobs.run(TABLES);
        RunSummary second = jobs.run("# Another job file, so that this run is no retry.\n" + TABLES);

        assertThat(second.rows())
                .isEqualTo(Map.of("all/orders", 2L, "all/orders_body.items", 3L, "all/orders_body.items.val.tags", 3L));
        assertThat(jobs.parquet("out/orders").columns()).containsExactly("n", "body.items");
        Dataset<Row> joined = jobs.parquet("out/orders")
                .join(jobs.parquet("out/orders_body.items").toDF("body.items", "i", "price", "tags"), "body.items")
                .join(jobs.parquet("out/orders_body.items.val.tags").toDF("tags", "j", "tag"), "tags");
        assertThat(joined.selectExpr("concat_ws(',', n, price, tag)")
                        .as(Encoders.STRING())
                        .collectAsList())
                .containsExactlyInAnyOrder("1.0,1,1", "1.0,1,1", "2.0,2,2", "1.0,1,1", "1.0,1,1", "2.0,2,2");
    }

    @Test
    void laterStepsAreCheckedTogetherBeforeAnythingIsWritten() {
        String wrong = TABLES.replace("[[n,", "[[unused,")
                + "  raw: {input: parsed, format: parquet, path: '${data}/raw', partition_by: [m]}";

        assertThatThrownBy(() -> jobs.run(wrong))
                .hasMessageContainingAll("job.yaml:9:14: Cannot find column 'unused'", "Cannot find column 'm'");
        assertThat(folder.toFile().list()).containsExactly("in.json");
    }

    @Test
    void rowsThatCouldDifferAreStoredBeforeTheirColumnsAreInferredAndLeaveNoTrace() {
        jobs.run(TABLES.replace("input: in,", "input: some,")
                .replace("steps:", "steps:\n  some: {transform: Filter, input: in, f: rand() < 2}"));

        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("orders", "orders_body.items", "orders_body.items.val.tags");
    }

    @Test
    void orderAndFileOutliveTheStepsAndABadValueFailsTheRun() {
        jobs.write("in.csv", "n,k\n1,a\nx,a\n3,a\n");
        String job = """
                sources:
                  in: {format: csv, path: "${data}/in.csv"}
                steps:
                  renamed: {transform: RenameField, input: in, old_name: k, new_name: key}
                  mapped: {transform: ApplyMapping, input: renamed, mappings: [[n, string, n, int], [key, key]], info: none}
                  flagged: {transform: FlagDuplicatesInColumn, input: mapped, source_column: key, target_column: f}
                  kept: {transform: DropFields, input: flagged, paths: n}
                sinks:
                  out: {input: kept, format: parquet, path: "${data}/out"}
                """;

        assertThatThrownBy(() -> jobs.run(job))
                .hasMessageContainingAll("'mapped' (none) has 1 error record", "column 'n' in ", "in.csv", "'x'");
        assertThat(jobs.run(job.replace("info: none", "stageThreshold: 1")).errors())
                .containsEntry("mapped", 1L);
        assertThat(jobs.rows("out")).containsExactly("a,False", "a,True");
    }
}
