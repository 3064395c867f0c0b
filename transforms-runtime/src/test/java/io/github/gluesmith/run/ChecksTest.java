package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.JobFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {

    private static final String ROWS = """
            id,state,pop,day,note
            1,01,10,2027-01-01,secret-a
            1,1,-5,2027-01-02,secret-b
            2,,,2027-01-01,secret-c
            3,,7,,secret-d
            """;

    private Path folder;
    private TestJobs jobs;

    @BeforeEach
    void start(@TempDir Path temp) {
        folder = temp.resolve("my [läke]");
        jobs = new TestJobs(folder);
        jobs.write("in/a.csv", ROWS);
    }

    private static String job(String sink, String... checks) {
        return """
                parameters: {data: {}, least: {default: 0}}
                sources:
                  in: {format: csv, path: "${data}/in", schema: "id INT, state STRING, pop DOUBLE, day DATE, note STRING"}
                sinks:
                  out:
                    {input: in, path: "${data}/out", %s, checks: [
                      %s]}
                """.formatted(sink, String.join(",\n      ", checks));
    }

    private List<String> warnings(String sink, String... checks) {
        String[] asWarnings = Stream.of(checks)
                .map(check -> "{" + check + ", severity: warning}")
                .toArray(String[]::new);
        return jobs.run(job(sink, asWarnings)).warnings().stream()
                .map(finding -> finding.problem().message().replaceAll("^Sink 'out' fails the check |\\. This.*", ""))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format: csv, nullValue: '1'",
                "format: json, partition_by: [state, day]",
                "format: parquet, partition_by: id",
                "format: orc"
            })
    void everyKindJudgesTheTypedRowsWhateverTheFilesHold(String sink) {
        assertThat(warnings(
                        sink,
                        "not_null: [id, state]",
                        "unique: id",
                        "unique: state",
                        "unique: [id, day]",
                        "allowed_values: {state: [01], day: [2027-01-01, 2027-01-02, null], id: [1, 2.0, 3]}",
                        "min_rows: 4",
                        "min_rows: 5",
                        "sql: 'pop >= :least'"))
                .containsExactly(
                        "'not_null: state': null in 2 of 4 rows",
                        "'unique: id': repeated values in 2 of 4 rows, such as {\"id\":1} (2 rows)",
                        "'unique: state': repeated values in 2 of 4 rows, such as {\"state\":null} (2 rows)",
                        "'allowed_values: state': other values in 3 of 4 rows, such as {\"state\":null} (2 rows), "
                                + "{\"state\":\"1\"} (1 row)",
                        "'min_rows: 5': only 4 rows",
                        "'sql: pop >= :least': not true of 2 of 4 rows, such as {\"pop\":-5.0} (1 row), "
                                + "{\"pop\":null} (1 row)");
        assertThat(jobs.dataFiles("out")).isNotEmpty().allMatch(file -> file.contains("/part-"));
        assertThat(folder.resolve("out/_gluesmith").toFile().list()).containsExactlyInAnyOrder("turns", "commits");
    }

    @Test
    void nullsCanBePassedOver() {
        assertThat(warnings(
                        "format: parquet",
                        "unique: state, allowed_values: {state: [01, 1]}, sql: pop > 0, ignore_nulls: true"))
                .containsExactly("'sql: pop > 0': not true of 1 of 4 rows, such as {\"pop\":-5.0} (1 row)");
        assertThat(jobs.parquet("out").columns()).containsExactly("id", "state", "pop", "day", "note");
    }

    @Test
    void equalMeansWhatItMeansToGroupBy() {
        jobs.write("in/a.csv", "id,state,pop,day,note\n1,a,0.0,,\"\"\n2,A,-0.0,,\n3,\"a\n\t\",NaN,,x\n4,a ,NaN,,y\n");

        assertThat(warnings("format: csv", "unique: state", "unique: note", "unique: pop"))
                .singleElement()
                .asString()
                .startsWith("'unique: pop': repeated values in 4 of 4 rows");
    }

    @Test
    void theFailuresOfAllSinksComeTogetherShowNoRowAndChangeNothing() {
        String second = "  second: {input: in, format: parquet, path: '${data}/second', mode: append, checks: %s}";
        jobs.run(job("format: parquet, mode: overwrite") + second.formatted("[]"));
        jobs.write("in/b.csv", "id,state,pop,day,note\n9," + "x".repeat(5_000) + ",1,,secret-e\n");

        assertThatThrownBy(() -> jobs.run(job(
                                "format: parquet, mode: overwrite",
                                "{allowed_values: {state: [01]}}",
                                "{sql: \"concat(id, state, pop, day, note) = ''\"}")
                        + second.formatted("{not_null: day}")))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        e -> assertThat(e.getMessage())
                                .hasSizeLessThan(800)
                                .hasLineCount(3)
                                .doesNotContain("secret")
                                .contains(
                                        "job.yaml:7:25: Sink 'out' fails",
                                        "xxx... (1 row)",
                                        "not true of 5 of 5 rows. No sink")
                                .contains("Sink 'second' fails the check 'not_null: day': null in 2 of 5 rows"));
        assertThat(jobs.rows("out")).isEqualTo(jobs.rows("second")).hasSize(4);
        assertThat(folder.resolve("out/_gluesmith/staging")).doesNotExist();
    }

    @Test
    void aWarningReachesTheLog() {
        List<String> log = new ArrayList<>();
        new LiveRun(jobs.spark(), JobArguments.parse(List.of("--data", folder.toString())), log::add)
                .run(new JobFile("job.yaml", job("format: csv", "{not_null: pop, severity: warning}")));

        assertThat(log)
                .contains("Warning: job.yaml:7:18: Sink 'out' fails the check 'not_null: pop': null in 1 of 4 rows. "
                        + "This check only warns.");
    }

    @Test
    void mistakesOfStructureComeTogether() {
        assertThatThrownBy(() -> jobs.run(job(
                        "format: csv",
                        "{uniqe: id}",
                        "{severity: warning}",
                        "{not_null: []}",
                        "{allowed_values: {state: []}}",
                        "{sql: 'pop > ${least}'}")))
                .hasMessageContainingAll(
                        "7:8: Unknown key 'uniqe' for a check of sink 'out'. Did you mean 'unique'?",
                        "8:18: This item checks nothing.",
                        "9:18: Invalid 'not_null'. Expected at least one column.",
                        "10:25: Invalid 'allowed_values'. Expected at least one value for 'state'.",
                        "Write :least");
    }

    @Test
    void mistakesOfColumnsAndTypesComeTogetherBeforeAnythingIsWritten() {
        assertThatThrownBy(() -> jobs.run(job(
                        "format: csv",
                        "{unique: [id, stat]}",
                        "{allowed_values: {id: [1, 1.5]}}",
                        "{sql: pop + 1}",
                        "{sql: id > popp}",
                        "{sql: count(*) > 1}")))
                .hasMessageContainingAll(
                        "7:21: Cannot find column 'stat' in 'in'. Did you mean 'state'?",
                        "8:33: Column 'id' (INT) can never hold '1.5'.",
                        "9:13: The check gives DOUBLE, not true or false.",
                        "10:18: Invalid SQL.",
                        "11:13: ");
        assertThat(folder.toFile().list()).containsExactly("in");
    }

    @ParameterizedTest
    @ValueSource(strings = {"format: csv", "format: parquet, partition_by: day"})
    void checksReadNoRowOfTheSourceAgain(String sink) {
        LongAccumulator reads = jobs.spark().sparkContext().longAccumulator();
        UDF1<Integer, Boolean> read = id -> {
            reads.add(1L);
            return true;
        };
        jobs.spark().udf().register("read", read, DataTypes.BooleanType);
        String yaml = job(sink, "{unique: id, not_null: day, sql: pop > 0, min_rows: 9, severity: warning}")
                        .replace("input: in", "input: counted")
                + "steps: {counted: {transform: Filter, input: in, f: read(id)}}";

        assertThat(jobs.run(yaml).warnings()).hasSize(4);
        assertThat(reads.sum()).isEqualTo(4);
    }

    @Test
    void rowsThatSparkHoldsInItsPlanAreCheckedToo() {
        String yaml = job("format: csv", "{unique: n}").replace("input: in", "input: fixed")
                + "steps: {fixed: {transform: Sql, input: in, query: 'SELECT * FROM VALUES (1), (1) AS t(n)'}}";

        assertThatThrownBy(() -> jobs.run(yaml)).hasMessageContaining("repeated values in 2 of 2 rows");
    }
}
