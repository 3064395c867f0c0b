package io.github.gluesmith.engine.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.cases.TestRun;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.samples.SampleRun;
import io.github.gluesmith.engine.spark.LocalSpark;
import io.github.gluesmith.engine.testfile.TestReader;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Local runs and test cases of a job that merges into a table. */
class LocalTablesTest {

    private static final LocalSpark SPARK = new LocalSpark();

    private static final String JOB = """
            parameters: {db: {default: shop}}
            sinks:
              all: {input: new, format: iceberg, table: "${db}.orders", path: never, merge: {keys: id, latest_by: v}}
            sources:
              new: {format: csv, path: unread, schema: "id INT, v INT", sample: new.csv}
            """;
    private static final String HISTORY =
            "  old: {format: iceberg, table: shop.orders, schema: \"id INT, v INT\", sample: old.json}\n";

    @TempDir
    Path module;

    @BeforeEach
    void writeSamples() throws IOException {
        Files.writeString(module.resolve("new.csv"), "id,v\n1,1\n2,2\n");
        Files.writeString(module.resolve("old.json"), "{\"id\": 1, \"v\": 5}\n");
    }

    @Test
    void aRunReplacesTheTableOnlyIfItSucceeds() throws IOException {
        assertThat(run(JOB + HISTORY).problems()).noneMatch(Problem::stopsTheJob);
        assertThat(table()).containsExactlyInAnyOrder("1,5", "2,2");

        Files.writeString(module.resolve("new.csv"), "id,v\n,1\n");
        assertThat(run(JOB).problems()).singleElement().asString().contains("no value for 'id' in 1 row");
        assertThat(table()).hasSize(2);

        Files.writeString(module.resolve("new.csv"), "id,v\n3,1\n");
        assertThat(run(JOB).problems()).isEmpty();
        assertThat(table()).containsExactly("3,1");
        assertThat(module.resolve("a run").toFile().list()).containsExactly("j");
        assertThat(module.resolve("a run/j").toFile().list()).containsExactlyInAnyOrder("all", "summary.json");
    }

    @Test
    void aCaseGivesTheEarlierRowsAndExpectsTheLaterOnes() {
        assertThat(test(JOB, """
                        cases:
                          by the sink's name: {given: {all: [{id: 1, v: 5}]}, expect: {all: [{v: 5}, {v: 2}]}}
                          by the table's: {given: {shop.orders: old.json}, expect: {all: [{v: 1}, {v: 2}]}}
                          a refused merge: {given: {new: [{id: 1}]}, expect_failure: no value for 'v'}
                          a bad row: {given: {all: [{id: x}]}, expect_failure: cannot hold}
                          an order: {given: {new: []}, expect: {all: {ordered: true, rows: []}}}
                        """))
                .satisfiesExactly(
                        outcome -> assertThat(outcome).isEqualTo("PASSED []"),
                        outcome -> assertThat(outcome).startsWith("FAILED").contains("unexpected {v: 5}"),
                        outcome -> assertThat(outcome).isEqualTo("PASSED []"),
                        outcome ->
                                assertThat(outcome).startsWith("INVALID").contains("cannot hold the row at t.yaml:5"),
                        outcome -> assertThat(outcome).startsWith("INVALID").contains("have no order"));
    }

    @Test
    void aTableThatTheJobReadsIsGivenOnce() {
        assertThat(test(JOB + HISTORY, "cases: {a: {given: {all: []}, expect: {all: []}}}"))
                .singleElement()
                .asString()
                .contains("The job reads this table as 'old'");
    }

    private Reply.Ran run(String job) throws IOException {
        String output = module.resolve("a run/j").toString();
        return SampleRun.run(
                SPARK, new Request.Run(module.toString(), new JobFile("j.yaml", job), Map.of(), output, true));
    }

    private List<String> table() {
        SparkSession spark = SPARK.get().newSession();
        SparkSession.setActiveSession(spark);
        spark.conf().set("spark.sql.catalog.run", "org.apache.iceberg.spark.SparkCatalog");
        spark.conf().set("spark.sql.catalog.run.type", "hadoop");
        spark.conf()
                .set("spark.sql.catalog.run.warehouse", module.resolve("a run").toString());
        return spark.table("run.j.all").collectAsList().stream()
                .map(row -> row.mkString(","))
                .toList();
    }

    private List<String> test(String job, String tests) {
        JobFile file = new JobFile("t.yaml", tests);
        List<String> all = TestReader.read(file, new Problems()).stream()
                .map(test -> test.name().text())
                .toList();
        return TestRun.run(
                        SPARK.get(),
                        new Request.Test(module.toString(), new JobFile("j.yaml", job), file, all, Map.of()))
                .cases()
                .stream()
                .map(result -> result.outcome() + " " + result.problems())
                .toList();
    }
}
