package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs jobs whose results depend on how text and parameters are parsed. */
class ValueOptionsTest {
    private static final String MONTHLY_JOB = """
            parameters:
              data: {}
              month: {default: "2030-05"}
              region: {expr: "lower('EU')"}
            sources:
              rows: {format: csv, path: "${data}/in/${month}/"}
            sinks:
              out: {input: rows, format: parquet, path: "${data}/out"}
            """;

    private TestJobs jobs;

    @BeforeEach
    void createJobs(@TempDir Path directory) {
        jobs = new TestJobs(directory);
    }

    @Test
    void sourceOptionWithoutTypedColumnIsRefused() {
        jobs.write("in/a.csv", "price,day\n2.750,05.06.2030\n");
        String options = "format: csv, decimalSeparator: ',', dateFormat: M.d.yyyy";

        assertThatThrownBy(() -> runJob(options + ", timeZone: Asia/Tokyo", ""))
                .hasMessageContainingAll("'decimalSeparator' has no effect", "'dateFormat'", "'timeZone'", "'schema'");
        assertThatThrownBy(() -> runJob(options + ", schema: 'price INT, day STRING'", ""))
                .hasMessageContaining("'dateFormat' has no effect");
        assertThat(runJob(options + ", schema: 'price INT, day DATE'", "")).containsExactly("2750,2030-05-06");
    }

    @Test
    void stepOptionWithoutTypedTargetIsRefused() {
        jobs.write("in/a.csv", "day\n2030-06-05\n");

        assertThatThrownBy(() -> runJob(
                        "format: csv, schema: day DATE",
                        "transform: ApplyMapping, mappings: [[day, day, string]], dateFormat: d/M/yyyy"))
                .hasMessageContaining("'dateFormat' has no effect");
    }

    @Test
    void timeZoneAppliesToTypedValuesAsToText() {
        jobs.write("in/a.csv", """
                local,day,instant
                2030-07-01 09:00:00,2030-07-01,2030-07-01T04:00:00Z
                2030-03-10 02:30:00,2030-07-01,2030-07-01T04:00:00Z
                """);

        runJob(
                "format: csv, schema: 'local TIMESTAMP_NTZ, day DATE, instant TIMESTAMP'",
                "transform: ApplyMapping, timeZone: America/New_York, stageThreshold: 1, mappings: [[local, a, timestamp], "
                        + "[day, b, timestamp], [instant, c, timestamp_ntz], [instant, d, date]]");

        assertThat(readOutputAsText())
                .containsExactly("2030-07-01 13:00:00,2030-07-01 04:00:00,2030-07-01 00:00:00,2030-07-01");
    }

    @Test
    void epochFormatReadsNumbersInSourceAndCast() {
        jobs.write("in/a.json", "{\"at\":1700000000123,\"count\":4.000}\n");

        runJob("format: json, schema: 'at TIMESTAMP, count INT', timestampFormat: epoch_millis", "");
        assertThat(readOutputAsText()).containsExactly("2023-11-14 22:13:20.123,4");

        runJob(
                "format: json",
                "transform: ApplyMapping, mappings: [[at, at, timestamp]], timestampFormat: epoch_millis");
        assertThat(readOutputAsText()).containsExactly("2023-11-14 22:13:20.123");
    }

    @Test
    void parameterCannotRedirectSource() {
        jobs.write("in/2030-05/a.csv", "id\n1\n");
        jobs.write("other/a.csv", "id\n2\n");

        for (String month : List.of("", " ", "../other")) {
            assertThatThrownBy(() -> jobs.run(MONTHLY_JOB, "--month", month))
                    .hasMessageContaining("would move source 'rows'");
        }
        assertThatThrownBy(() -> jobs.run(MONTHLY_JOB, "--month")).hasMessageContaining("--month has no value");
        assertThatThrownBy(() -> jobs.run(MONTHLY_JOB, "--month", "2030-05", "2030-06"))
                .hasMessageContaining("Unexpected argument '2030-06'");
    }

    @Test
    void blankValueCannotReplaceComputedDefault() {
        jobs.write("in/2030-05/a.csv", "id\n1\n");

        assertThatThrownBy(() -> jobs.run(MONTHLY_JOB, "--region", " ")).hasMessageContaining("'region' is blank");
    }

    @Test
    void sinkRefusesEpochMillisecondsCastAsSeconds() {
        jobs.write("in/a.json", "{\"at\":1700000000123}\n");
        String select = "transform: Sql, query: \"SELECT %s AS at FROM rows\"";

        for (String value :
                List.of("CAST(at AS TIMESTAMP)", "array(named_struct('day', to_date(timestamp_seconds(-at))))")) {
            assertThatThrownBy(() -> runJob("format: json", select.formatted(value)))
                    .hasMessageContainingAll("Cannot write 'at'", "epoch_millis");
        }
        assertThat(runJob("format: json", select.formatted("TIMESTAMP'9999-12-31 23:59:59-08:00'")))
                .hasSize(1);
    }

    @Test
    void csvSinkWritesDecimalsWithoutExponent() {
        jobs.write("in/a.csv", "a.b,id\n0,1\n0.00000002,2\n,3\n");

        jobs.run("""
                sources:
                  rows: {format: csv, path: "${data}/in", schema: "`a.b` DECIMAL(18,9), id INT"}
                sinks:
                  out: {input: rows, format: csv, path: "${data}/out"}
                """);

        assertThat(jobs.folder().resolve("out").resolve(jobs.dataFiles("out").get(0)))
                .hasContent("a.b,id\n0.000000000,1\n0.000000020,2\n,3\n");
    }

    @Test
    void orderByRefusesTextThatSelectsAnotherRowThanItsNumbers() {
        jobs.write("in/a.csv", "id,day,revision\na,2030-01-01,99\na,2030-01-02,100\n");
        String step = "transform: RemoveDuplicates, source_column: id, order_by: ";

        assertThatThrownBy(() -> runJob("format: csv", step + "[revision desc]"))
                .hasMessageContainingAll("Cannot order by 'revision'", "'schema'");
        assertThat(runJob("format: csv, schema: 'id STRING, revision INT'", step + "[revision desc]"))
                .containsExactly("a,100");
        assertThat(runJob("format: csv", step + "[day desc, revision desc]")).containsExactly("a,2030-01-02,100");
    }

    @Test
    void sourceColumnCannotMixDateOrdersAcrossFiles() {
        jobs.write("in/a.csv", "due,paid\n25/06/2030,6/26/2030\n");
        String source = "format: csv, schema: 'due DATE, paid DATE', stageThreshold: -1";
        assertThat(runJob(source, "")).containsExactly("2030-06-25,2030-06-26");

        jobs.write("in/b.csv", "due,paid\n6/27/2030,6/28/2030\n");

        assertThatThrownBy(() -> runJob(source, "")).hasMessageContainingAll("'rows'", "Column 'due'", "'dateFormat'");
        assertThat(runJob(source + ", dateFormat: M/d/yyyy", "")).containsExactly("2030-06-27,2030-06-28");
    }

    @Test
    void toleratedDecimalCommaMakesPointAmbiguous() {
        jobs.write("in/a.json", "{\"item\":{\"price\":\"2.750\"}}\n");
        String source = "format: json, schema: 'item STRUCT<price: DOUBLE>', stageThreshold: -1";
        String step = "transform: ApplyMapping, mappings: [[item.price, price, double]]";
        assertThat(runJob(source, step)).containsExactly("2.75");

        jobs.write("in/b.json", "{\"item\":{\"price\":\"8,25\"}}\n");

        assertThatThrownBy(() -> runJob(source, step)).hasMessageContainingAll("'item.price'", "'decimalSeparator'");
        assertThatThrownBy(() -> runJob("format: json", step + ", stageThreshold: -1"))
                .hasMessageContainingAll("'result'", "'item.price'", "'decimalSeparator'");
        assertThat(runJob(source + ", decimalSeparator: ','", step)).containsExactly("2750.0", "8.25");
    }

    @Test
    void castCannotMixDateOrders() {
        jobs.write("in/a.csv", "at\n25/06/2030 08:00\n6/27/2030 09:00\n");

        assertThatThrownBy(() -> runJob("format: csv", "transform: ApplyMapping, mappings: [[at, at, timestamp]]"))
                .hasMessageContainingAll("Column 'at'", "'timestampFormat'");
    }

    private List<String> runJob(String sourceOptions, String step) {
        jobs.run("sources:\n  rows: {path: '${data}/in', " + sourceOptions + "}\n"
                + (step.isEmpty() ? "" : "steps:\n  result: {input: rows, " + step + "}\n")
                + "sinks:\n  out: {input: " + (step.isEmpty() ? "rows" : "result")
                + ", format: parquet, path: '${data}/out', mode: overwrite}");
        return readOutputAsText();
    }

    private List<String> readOutputAsText() {
        var output = jobs.parquet("out");
        return output.selectExpr("concat_ws(',', " + String.join(", ", output.columns()) + ")").collectAsList().stream()
                .map(row -> row.getString(0))
                .sorted()
                .toList();
    }
}
