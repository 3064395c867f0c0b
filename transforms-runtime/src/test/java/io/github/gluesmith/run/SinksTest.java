package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.rows.errors.ErrorThresholdException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SinksTest {

    private Path folder;
    private TestJobs jobs;

    @BeforeEach
    void start(@TempDir Path temp) {
        folder = temp;
        jobs = new TestJobs(temp);
        jobs.write("in/a.csv", "id,z\n1,01001\n2,a/b:c\n");
    }

    private static String copy(String sinkSettings) {
        return """
                sources:
                  in: {format: csv, path: "${data}/in", schema: "id INT, z STRING"}
                sinks:
                  out: {input: in, format: parquet, path: "${data}/out", %s}
                """.formatted(sinkSettings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mode: append                                  | 1,01001 2,a/b:c 3,a/b:c 4,null
            mode: overwrite                               | 3,a/b:c 4,null
            mode: append, partition_by: z                 | 1,01001 2,a/b:c 3,a/b:c 4,null
            mode: overwrite_partitions, partition_by: [Z] | 1,01001 3,a/b:c 4,null
            mode: overwrite_all, partition_by: [z]        | 3,a/b:c 4,null
            """)
    void aSecondRunDoesWhatItsModeSays(String settings, String expected) {
        jobs.run(copy(settings));
        jobs.write("in/a.csv", "id,z\n3,a/b:c\n4,\n");
        assertThat(jobs.run(copy(settings)).rows()).containsEntry("out", 2L);
        assertThat(jobs.rows("out")).containsExactly(expected.split(" "));
        assertThat(folder.resolve("out/_gluesmith").toFile().list()).containsExactlyInAnyOrder("turns", "commits");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet | mode: append
            parquet | mode: overwrite_partitions, partition_by: z
            orc     | mode: append, partition_by: z
            """)
    void aTypeThatDiffersFromEarlierFilesIsRefused(String format, String settings) {
        String job = copy(settings).replace("parquet", format);
        jobs.run(job);
        String wider = job.replace("id INT", "id BIGINT");

        assertThatThrownBy(() -> jobs.run(wider))
                .hasMessageContainingAll("job.yaml:4:3: Column 'id' is BIGINT, but INT in", "Cast it to INT");

        jobs.write("in/a.csv", "id,z,more\n3,c,x\n");
        assertThat(jobs.run(job.replace("z STRING", "z STRING, more STRING")).rows())
                .containsEntry("out", 1L);
        assertThat(jobs.run(wider.replaceFirst("mode: \\w+", "mode: overwrite_all"))
                        .rows())
                .containsEntry("out", 1L);
    }

    @Test
    void aNarrowOutputOfALargeInputIsMadeByMoreThanOneTask() {
        jobs.spark()
                .range(0, 100_000, 1, 2)
                .selectExpr("int(id) id", "sha2(string(id), 512) z")
                .write()
                .parquet(folder.resolve("wide").toString());

        jobs.run("""
                sources: {in: {format: parquet, path: "${data}/wide"}}
                steps: {ids: {transform: SelectFields, input: in, paths: [id]}}
                sinks: {out: {input: ids, format: parquet, path: "${data}/out"}}
                """);

        assertThat(jobs.parquet("out").inputFiles()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet | id AS more                       | z AS more                       | INT
            orc     | named_struct('a', 1, 'b', id) AS s | named_struct('a', 1, 'b', z) AS s | STRUCT<a: INT, b: INT>
            """)
    void aColumnKeepsItsTypeThoughTheFirstAndLatestFilesLackIt(
            String format, String added, String changed, String type) {
        String job = """
                sources:
                  in: {format: csv, path: "${data}/in", schema: "id INT, z STRING"}
                steps:
                  day: {transform: Sql, input: in, query: "SELECT %d AS day, %s FROM in"}
                sinks:
                  out: {input: day, format: %s, path: "${data}/out", mode: append, partition_by: day}
                """;
        String without = "named_struct('a', 1) AS s";
        for (int day = 1; day <= 5; day++) {
            jobs.run(job.formatted(day, day == 2 ? added : without, format));
        }

        assertThatThrownBy(() -> jobs.run(job.formatted(6, changed, format)))
                .hasMessageContainingAll("but " + type + " in the sink's earlier file", "day=2");
        assertThat(jobs.run(job.formatted(6, added, format)).rows()).containsEntry("out", 2L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet                 | mode: append                   | mode: overwrite_partitions, partition_by: z | [z] | []
            json                    | mode: append, partition_by: id | mode: overwrite_partitions, partition_by: z | [z] | [id]
            csv, compression: gzip  | mode: append, partition_by: z  | mode: append                                | []  | [z]
            """)
    void partitionsThatDifferFromEarlierOnesAreRefused(
            String format, String before, String after, String now, String was) {
        jobs.run(copy(before).replace("parquet", format));

        assertThatThrownBy(() -> jobs.run(copy(after).replace("parquet", format)))
                .hasMessageContainingAll(
                        "job.yaml:4:3: The sink is partitioned by " + now, "Set 'partition_by' to " + was);
        assertThat(jobs.run(copy(after.replaceFirst("mode: \\w+", "mode: overwrite_all"))
                                .replace("parquet", format))
                        .rows())
                .containsEntry("out", 2L);
    }

    @Test
    void earlierOutputIsRefusedByDefault() {
        jobs.run(copy(""));
        assertThatThrownBy(() -> jobs.run(copy("")))
                .hasMessageContaining("job.yaml:4:43: Sink 'out' already holds data");
    }

    @Test
    void aCrossedThresholdLeavesTheEarlierOutputWhole() {
        jobs.run(copy("mode: overwrite"));
        jobs.write("in/a.csv", "id,z\n7,x\nseven,y\n");
        assertThatThrownBy(() -> jobs.run(copy("mode: overwrite"))).isInstanceOf(ErrorThresholdException.class);
        assertThat(jobs.rows("out")).containsExactly("1,01001", "2,a/b:c");
        assertThat(folder.resolve("out/_gluesmith/staging")).doesNotExist();
    }

    @Test
    void aFailureInTheSecondSinkChangesNeither() {
        String two = copy("mode: overwrite")
                + "  second: {input: in, format: parquet, path: \"${data}/second\", mode: overwrite_all, partition_by: z}";
        jobs.run(two);
        jobs.write("in/a.csv", "id,z\n7,\"\"\n");
        assertThatThrownBy(() -> jobs.run(two))
                .hasMessageStartingWith("job.yaml:5:3: Cannot partition by 'z': it holds an empty text");
        assertThat(jobs.rows("out")).isEqualTo(jobs.rows("second")).containsExactly("1,01001", "2,a/b:c");
    }

    @Test
    void emptySourcesOverwriteOnlyWhereAllowed() throws IOException {
        jobs.run(copy("mode: overwrite"));
        Files.delete(folder.resolve("in/a.csv"));
        assertThatThrownBy(() -> jobs.run(copy("mode: overwrite"))).hasMessageContaining("allow_empty: true");
        assertThat(jobs.rows("out")).hasSize(2);

        jobs.run(copy("mode: overwrite, allow_empty: true"));
        assertThat(jobs.rows("out")).isEmpty();
        assertThat(jobs.parquet("out").columns()).containsExactly("id", "z");
    }

    @Test
    void aLinkDoesNotHideAnOverlap() throws IOException {
        Files.createSymbolicLink(folder.resolve("out"), folder.resolve("in"));
        assertThatThrownBy(() -> jobs.run(copy("mode: overwrite"))).hasMessageContaining("overlaps source 'in'");
    }

    @Test
    void manySmallInputsGiveFewFiles() {
        IntStream.range(0, 300).forEach(i -> jobs.write("in/" + i + ".csv", "id,z\n" + i + ",a\n" + i + ",b\n"));
        jobs.run(copy("") + "  parts: {input: in, format: csv, path: \"${data}/parts\", partition_by: z}");
        assertThat(jobs.dataFiles("out")).hasSizeLessThanOrEqualTo(2);
        assertThat(jobs.dataFiles("parts")).hasSize(4);
    }

    @Test
    void aSplitsComparisonsReachTheParquetReaderThroughTheSink() {
        jobs.spark()
                .range(0, 100_000, 1, 1)
                .write()
                .option("parquet.block.size", 8192)
                .parquet(folder.resolve("ids").toString());
        AtomicLong read = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                read.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
            }
        };
        jobs.spark().sparkContext().addSparkListener(listener);
        jobs.run("""
                sources:
                  ids: {format: parquet, path: "${data}/ids"}
                steps:
                  low: {transform: SplitRows, input: ids, comparison_dict: {id: {"<": 10}}}
                sinks:
                  out: {input: low.frame1, format: parquet, path: "${data}/out"}
                """);
        org.assertj.core.api.Assertions.assertThatCode(
                        jobs.spark().sparkContext().listenerBus()::waitUntilEmpty)
                .doesNotThrowAnyException();
        jobs.spark().sparkContext().removeSparkListener(listener);
        assertThat(read.get()).isBetween(10L, 20_000L);
    }
}
