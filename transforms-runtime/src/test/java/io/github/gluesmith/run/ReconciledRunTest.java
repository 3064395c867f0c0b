package io.github.gluesmith.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReconciledRunTest {

    private static final String JOB = """
            sources:
              in: {path: "${data}/in", %s}
            steps:
              step: {input: in, %s}
              split: {transform: SplitRows, input: step, comparison_dict: {x: {">": 10}}}
            sinks:
              large: {input: split.frame1, format: json, path: "${data}/large", mode: overwrite}
              small: {input: split.frame2, format: parquet, path: "${data}/small", mode: overwrite}
            """;
    private static final String CSV = "format: csv, schema: x INT, skipLines: 1, stageThreshold: 1";
    private static final String FLAG = "transform: FlagDuplicatesInColumn, source_column: x, target_column: flag";

    private TestJobs jobs;

    @BeforeEach
    void createJobs(@TempDir Path directory) {
        jobs = new TestJobs(directory);
    }

    @Test
    void logsTheBalanceOfEachSourceSplitAndSink() {
        jobs.write("in/a.csv", "Report\nx,y\n5,a\n,\n50,b\nbad,c\n5,d\n");

        assertThat(jobs.run(JOB.formatted(CSV, FLAG)).lines())
                .startsWith(
                        "Reconciled source 'in': records_read=6 rows=3 error_records=1 skipped_lines=2",
                        "Reconciled split 'split': input_rows=3 matching_rows=1 other_rows=2",
                        "Reconciled sink 'large': rows=1 files=1",
                        "Reconciled sink 'small': rows=2 files=1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            transform: Repartition, num_partitions: 2                                           | true  | true
            transform: Map, f: {r: rand()}                                                      | true  | true
            transform: ApplyMapping, mappings: [[x, int, x, int], [y, string, y, int]], stageThreshold: -1 | true | true
            transform: Sql, query: 'SELECT x, count(*) AS n FROM in GROUP BY x'                 | false | true
            transform: Sql, query: 'SELECT x FROM in LIMIT 2'                                   | false | true
            transform: Sql, query: 'SELECT x, rand() AS r FROM VALUES (1), (20) AS t(x)'         | false | true
            transform: Filter, f: x < 100                                                        | false | false
            """)
    void saysWhatItCouldReconcile(String step, boolean isSourceReconciled, boolean isSplitReconciled) {
        jobs.write("in/a.csv", "Report\nx,y\n5,1\n50,2\n5,z\n");

        assertThat(jobs.run(JOB.formatted(CSV.replace("x INT", "'x INT, y STRING'"), step))
                        .balances())
                .extracting(balance -> balance.isReconciled())
                .startsWith(isSourceReconciled, isSplitReconciled);
    }

    @Test
    void reconcilesASplitWhoseFramesAreUnitedAgain() {
        jobs.write("in/a.csv", "x,y\n5,a\n50,b\n");

        assertThat(jobs.run("""
                sources:
                  in: {format: csv, path: "${data}/in", schema: x INT}
                steps:
                  split: {transform: SplitRows, input: in, comparison_dict: {x: {">": 10}}}
                  all: {transform: Union, input: [split.frame1, split.frame2]}
                sinks:
                  out: {input: all, format: orc, path: "${data}/out"}
                """).lines()).contains("Reconciled split 'split': input_rows=2");
    }

    @Test
    void aRowThatWrongStatisticsHideFailsTheRunAndChangesNoSink() throws IOException {
        String job = JOB.formatted("format: parquet", "transform: SelectFields, paths: x");
        jobs.spark()
                .sql("SELECT explode(array(5, 2054847098, 7)) AS x")
                .coalesce(1)
                .write()
                .parquet(jobs.folder() + "/in");
        jobs.run(job);
        List<String> publishedFiles = jobs.dataFiles("large");
        Path file = Path.of(jobs.dataFiles("in").get(0));
        Files.delete(file.resolveSibling("." + file.getFileName() + ".crc"));
        // The large value's bytes are "zzzz". The footer has it last, twice, as the maximum.
        Files.writeString(
                file,
                Files.readString(file, ISO_8859_1)
                        .replaceAll("zzzz(?=(?s:.){0,600}$)(?!(?s:.)*zzzz(?s:.)*zzzz)", "\7\0\0\0"),
                ISO_8859_1);

        assertThatThrownBy(() -> jobs.run(job))
                .hasMessageContaining("3 in source 'in' must equal 0 in sink 'large' + 2 in sink 'small'.");
        assertThat(jobs.dataFiles("large")).isEqualTo(publishedFiles);
    }

    @Test
    void aSparkThatIgnoresTheCommitterFailsTheRunAndChangesNoSink() {
        jobs.write("in/a.csv", "Report\nx,y\n5,a\n50,b\n");
        jobs.run(JOB.formatted(CSV, FLAG));
        List<String> publishedFiles = jobs.dataFiles("large");
        jobs.write("in/a.csv", "Report\nx,y\n60,b\n");
        jobs.spark()
                .conf()
                .set(
                        "spark.sql.sources.commitProtocolClass",
                        "org.apache.spark.internal.io.HadoopMapReduceCommitProtocol");

        assertThatThrownBy(() -> jobs.run(JOB.formatted(CSV, FLAG)))
                .hasMessageContainingAll("Row reconciliation failed", "may ignore the output committer");
        assertThat(jobs.dataFiles("large")).isEqualTo(publishedFiles);
    }
}
