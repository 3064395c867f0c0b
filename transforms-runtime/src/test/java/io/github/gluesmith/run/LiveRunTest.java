package io.github.gluesmith.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.gluesmith.OutsideData;
import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.run.pipeline.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveRunTest {

    private static final String FLAG_AND_SPLIT = """
            sources:
              zips: {format: FORMAT, path: "${data}/in"}
            steps:
              by_size:
                transform: SplitRows
                input: flagged
                comparison_dict:
                  pop: {">": 10000, "<": 20000}
                name1: towns
                name2: others
              flagged: {transform: FlagDuplicatesInColumn, input: zips, source_column: city, target_column: flag}
            sinks:
              towns: {input: by_size.towns, format: parquet, path: "${data}/towns", mode: overwrite}
              others: {input: by_size.others, format: parquet, path: "${data}/others", mode: overwrite}
            """;

    private Path folder;
    private TestJobs jobs;

    @BeforeEach
    void start(@TempDir Path temp) {
        folder = temp.resolve("my läke");
        jobs = new TestJobs(folder);
    }

    @Test
    void postalCodesGiveTheKnownCounts() throws IOException {
        jobs.write("in/zips.json", Files.readString(OutsideData.file("zips.json")));
        RunSummary summary = jobs.run(FLAG_AND_SPLIT.replace("FORMAT", "json"));
        assertThat(summary.rows()).isEqualTo(Map.of("towns", 3_286L, "others", 29_467L - 3_286));
        assertThat(jobs.parquet("towns")
                        .union(jobs.parquet("others"))
                        .filter("flag = 'True'")
                        .count())
                .isEqualTo(12_769);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "orc"})
    void earlierMeansFilesByPathThenRowsInTheFile(String format) throws IOException {
        Random random = new Random(format.hashCode());
        Set<String> seen = new HashSet<>();
        List<String> expected = new ArrayList<>();
        for (String name : List.of("a", "b", "c", "d")) {
            // Spark alone would read the largest file first.
            List<Row> rows = IntStream.range(0, 1 + (name.charAt(0) - 'a') * random.nextInt(600))
                    .mapToObj(
                            i -> RowFactory.create(name + i, "city" + random.nextInt(300), "" + random.nextInt(30_000)))
                    .toList();
            rows.forEach(row -> expected.add(row.mkString(",") + (seen.add(row.getString(1)) ? ",False" : ",True")));
            jobs.spark()
                    .createDataFrame(rows, StructType.fromDDL("id STRING, city STRING, pop STRING"))
                    .coalesce(1)
                    .write()
                    .options(Map.of("header", "true", "parquet.block.size", "2048", "orc.stripe.row.count", "100"))
                    .format(format)
                    .save(folder.resolve("in/" + name).toString());
        }
        jobs.spark().conf().set("spark.sql.files.maxPartitionBytes", 2_000);
        jobs.spark().conf().set("spark.sql.files.openCostInBytes", 10);

        jobs.run(FLAG_AND_SPLIT.replace("FORMAT", format));

        assertThat(Stream.concat(jobs.rows("towns").stream(), jobs.rows("others").stream())
                        .sorted())
                .isEqualTo(expected.stream().sorted().toList());
        assertThat(jobs.spark().sharedState().cacheManager().isEmpty()).isTrue();
    }

    @Test
    void errorRecordsOfSourcesAndStepsReachTheirSink() {
        jobs.write("in.csv", "id,pop\n1,15000\n2,many\n3,1,extra\n4,\n");
        RunSummary summary = jobs.run("""
                sources:
                  zips: {format: csv, path: "${data}/in.csv", stageThreshold: 1}
                steps:
                  big: {transform: SplitRows, input: zips, comparison_dict: {pop: {">": 10}}, stageThreshold: -1}
                sinks:
                  big: {input: big.frame1, format: parquet, path: "${data}/big"}
                  bad: {input: big.errors, format: parquet, path: "${data}/bad"}
                """);
        assertThat(summary.rows()).isEqualTo(Map.of("big", 1L, "bad", 2L));
        assertThat(summary.errors()).isEqualTo(Map.of("zips", 1L, "big", 1L));
        assertThat(summary.warnings()).isEmpty();
        assertThat(jobs.parquet("bad").orderBy("step").collectAsList())
                .extracting(row -> row.getString(0), row -> row.getString(4).endsWith("in.csv"))
                .containsExactly(tuple("big", true), tuple("zips", true));
    }

    @Test
    void parametersAreTypedComputedAndStayData() {
        jobs.write("in.csv", "n\n9\n100\n");
        jobs.run("""
                parameters:
                  data: {}
                  least: {default: 5}
                  label: {}
                  month: {expr: "date_format(add_months(:run_date, -1), 'yyyy-MM')"}
                  loud: {expr: "upper(:label)"}
                sources:
                  numbers: {format: csv, path: "${data}/in.csv"}
                steps:
                  big: {transform: SplitRows, input: numbers, comparison_dict: {n: {">": "${least}"}}}
                  flagged:
                    {transform: FlagDuplicatesInColumn, input: big.frame1, source_column: n, target_column: f,
                     false_string: "$${x} ${loud} ${run_id}"}
                sinks:
                  out: {input: flagged, format: parquet, path: "${data}/${month}"}
                """, "--least", "10", "--label=') or ${data}", "--run_date", "2027-01-31", "--run_id", "r1");
        assertThat(jobs.rows("2026-12")).containsExactly("100,${x} ') OR ${DATA} r1");
    }

    @Test
    void aLongChainOfStepsRuns() {
        jobs.write("in.csv", "n\n1\n500\n");
        String steps = IntStream.range(0, 200)
                .mapToObj(i -> "  s%d: {transform: SplitRows, input: %s, comparison_dict: {n: {'>': %1$d}}}\n"
                        .formatted(i, i == 0 ? "in" : "s" + (i - 1) + ".frame1"))
                .collect(joining());
        Parallel.onDeepStack(
                () -> jobs.run("sources: {in: {format: csv, path: '${data}/in.csv', schema: n INT}}\nsteps:\n" + steps
                        + "sinks: {out: {input: s199.frame1, format: parquet, path: '${data}/out'}}"));
        assertThat(jobs.rows("out")).containsExactly("500");
    }

    @Test
    void aMistypedOrMissingParameterStopsTheRun() {
        assertThatThrownBy(() -> jobs.run(
                        FLAG_AND_SPLIT.replace("FORMAT", "csv") + "parameters: {data: {}, region: {}}",
                        "--regoin",
                        "eu"))
                .hasMessageContainingAll("no parameter 'regoin'. Did you mean 'region'?", "'region' is required");
    }

    @Test
    void onGlueASinkOnTheWorkersOwnDiskIsRefused() {
        assertThatThrownBy(() -> jobs.run(
                        FLAG_AND_SPLIT.replace("FORMAT", "csv"), "--JOB_RUN_ID", "jr_1", "--tenant-internal", "x"))
                .hasMessageContaining("Start the path with s3://");
    }

    @Test
    void theRealSchemaIsCheckedBeforeAnythingIsWritten() {
        jobs.write("in/a.csv", "town,pop\nA,1\n");
        assertThatThrownBy(() -> jobs.run(FLAG_AND_SPLIT.replace("FORMAT", "csv")))
                .hasMessageContaining("job.yaml:11:76: Cannot find column 'city' in 'zips'");
        assertThat(folder.toFile().list()).containsExactly("in");
    }
}
