package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.state.StartFrom;
import io.github.gluesmith.spec.state.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs of incremental jobs. {@code IncrementTest} has the finer cases, without Spark. */
class IncrementalTest {

    private static final String COPY = """
            sources:
              in: {format: csv, path: "${data}/in/", incremental: true}
            sinks:
              out: {input: in, format: parquet, path: "${data}/out/", mode: append}
            """;

    @TempDir
    Path folder;

    private final List<String> log = new ArrayList<>();
    private TestJobs jobs;

    @BeforeEach
    void start() {
        jobs = new TestJobs(folder);
    }

    private RunSummary run(String yaml, String... more) {
        List<String> words = new ArrayList<>(List.of(
                "--data", folder.toString(), "--gluesmith-state", folder + "/state", "--run_date", "2027-01-01"));
        words.addAll(List.of(more));
        log.clear();
        return new LiveRun(jobs.spark(), JobArguments.parse(words), log::add)
                .run(new JobFile("job.yaml", yaml + "parameters: {data: {}}"));
    }

    private void arrive(String name, String id, String time) throws IOException {
        jobs.write(name, "id\n" + id + "\n");
        Files.setLastModifiedTime(folder.resolve(name), FileTime.from(Instant.parse(time + "T00:00:00Z")));
    }

    @Test
    void eachFileIsReadOnceHoweverLateAndNoNewFileStartsNoSparkJob() throws IOException {
        arrive("in/b.csv", "1", "2026-06-01");
        run(COPY);
        arrive("in/a.csv", "2", "2001-01-01");
        assertThat(run(COPY).rows()).containsEntry("out", 1L);
        assertThat(log).contains("Source 'in': 1 new file, 1 handled before");

        List<String> files = jobs.dataFiles("");
        var spark = jobs.spark().sparkContext();
        int jobsSoFar = spark.dagScheduler().numTotalJobs();
        assertThat(run(COPY).rows()).isEmpty();
        assertThat(spark.dagScheduler().numTotalJobs()).isEqualTo(jobsSoFar);
        assertThat(jobs.dataFiles("")).isEqualTo(files);
        assertThat(jobs.rows("out")).containsExactly("1", "2");
    }

    @Test
    void aRunThatFailsItsAuditLeavesItsFilesNew() throws IOException {
        arrive("in/a.csv", "1", "2026-06-01");
        assertThatThrownBy(() -> run(COPY.replace("mode: append", "mode: append, checks: [{min_rows: 2}]")))
                .hasMessageContaining("min_rows");
        assertThat(run(COPY).rows()).containsEntry("out", 1L);
    }

    @Test
    void aRenamedJobAsksWhereToStartEvenIfTodaysFolderIsEmpty() throws IOException {
        String daily = COPY.replace("/out/", "/out/day=${run_date}/");
        arrive("in/a.csv", "1", "2026-06-01");
        run(daily, "--JOB_NAME", "orders");
        arrive("in/b.csv", "2", "2026-06-03");

        for (String day : List.of("2027-01-01", "2027-01-02")) {
            assertThatThrownBy(() -> run(daily, "--JOB_NAME", "prod/orders", "--run_date", day))
                    .hasMessageContainingAll("job.yaml:2:", "sink 'out' already holds data", "start_from: beginning");
        }
        run(daily.replace("true", "true, start_from: 2026-06-02"), "--JOB_NAME", "prod/orders");

        assertThat(jobs.rows("out")).containsExactly("1,2027-01-01", "2,2027-01-01");
        assertThat(folder.resolve("state").toFile().list()).containsExactlyInAnyOrder("orders", "prod%2Forders");
    }

    @Test
    void aStateThatMissedARunOverAllFilesIsNotGoneOnFrom() throws IOException {
        arrive("in/a.csv", "1", "2026-06-01");
        run(COPY);
        arrive("in/b.csv", "2", "2026-06-02");
        String earlierRelease = COPY.replace("true", "false").replace("append", "overwrite");
        run(earlierRelease);
        List<String> state = jobs.dataFiles("state");
        run(earlierRelease);
        assertThat(jobs.dataFiles("state")).isEqualTo(state);

        assertThatThrownBy(() -> run(COPY)).hasMessageContainingAll("out of date", "not incremental", "glue:state");
        assertThat(jobs.rows("out")).containsExactly("1", "2");
    }

    @Test
    void anIdleSourceKeepsItsColumnsAndOnlyItsOwnSinksAreLeftOut() throws IOException {
        String job = """
                sources:
                  a: {format: csv, path: "${data}/a/", incremental: true}
                  b: {format: csv, path: "${data}/b/", incremental: true}
                  whole: {format: csv, path: "${data}/a/"}
                steps:
                  both: {transform: Union, input: [a, b]}
                sinks:
                  all: {input: both, format: parquet, path: "${data}/all/", mode: append}
                  of_b: {input: b, format: parquet, path: "${data}/of_b/", mode: append, checks: [{min_rows: 1}]}
                  copy: {input: whole, format: parquet, path: "${data}/copy/", mode: overwrite}
                """;
        arrive("a/1.csv", "a1", "2026-06-01");
        arrive("b/1.csv", "b1", "2026-06-01");
        run(job);
        arrive("a/2.csv", "a2", "2026-06-01");

        assertThat(run(job).rows()).containsOnlyKeys("all", "copy");
        FileUtils.deleteDirectory(folder.resolve("b").toFile());
        assertThat(run(job).rows()).containsOnlyKeys("copy");
        assertThat(jobs.rows("all")).containsExactly("a1", "a2", "b1");
    }

    @Test
    void theDocumentedJobFlagsRepeatsOfEarlierRuns() throws IOException {
        String page = Files.readString(Path.of("../docs/incremental.md"));
        String job = page.split("## Steps see one run's rows", -1)[1].split("```(yaml)?", -1)[1];
        job = job.substring(job.indexOf("sources:"));
        jobs.write("raw/orders/1.csv", "id,total\na,1\nb,2\na,3\n");
        run(job);
        jobs.write("raw/orders/2.csv", "id,total\nb,4\nc,5\nc,6\n");
        run(job);

        assertThat(jobs.rows("orders"))
                .containsExactly("a,1,False", "a,3,True", "b,2,False", "b,4,True", "c,5,False", "c,6,True");
    }

    @Test
    void finishingAnEarlierRunSwallowsNoNewFile() throws IOException {
        String partitioned = COPY.replace("true", "true, start_from: beginning")
                .replace("mode: append", "mode: append, partition_by: [id]");
        jobs.write("in/a.csv", "id,v\n1,x\n");
        // No directory can be created where a dangling link is, so publishing stops after the commit.
        Files.createDirectories(folder.resolve("out/_gluesmith"));
        Path blocker = Files.createSymbolicLink(folder.resolve("out/_gluesmith/commits"), folder.resolve("nowhere"));
        assertThatThrownBy(() -> run(partitioned)).hasMessageContaining("Publishing stopped half-way");
        Files.delete(blocker);
        jobs.write("in/b.csv", "id,v\n2,y\n");

        run(partitioned);

        assertThat(jobs.rows("out")).containsExactly("x,1", "y,2");
    }

    @Test
    void anOlderStateFileOrStateDirectoryIsRefused() throws IOException {
        Path state = folder.resolve("state/job");
        Path backup = folder.resolve("backup");
        arrive("in/a.csv", "1", "2026-06-01");
        run(COPY);
        FileUtils.copyDirectory(state.toFile(), backup.toFile());
        arrive("in/b.csv", "2", "2026-06-02");
        run(COPY);

        Files.delete(state.resolve("state-000000000002.json.gz"));
        Files.copy(backup.resolve("state-000000000001.json.gz"), state.resolve("state-000000000001.json.gz"));
        assertThatThrownBy(() -> run(COPY)).hasMessageContainingAll("older than the last commit", "state/job");

        FileUtils.deleteDirectory(state.toFile());
        Files.move(backup, state);
        Throwable refusal = catchThrowable(() -> run(COPY));
        assertThat(refusal).hasMessageContainingAll("older than the last commit", "/out");

        String advisedStart = refusal.getMessage().replaceFirst("(?s).*startFrom=(.*)\\.", "$1");
        var reset = StateFolder.reset("in", Optional.of(new StartFrom(Instant.parse(advisedStart))));
        Files.write(state.resolve(reset.name()), reset.content());
        run(COPY);
        arrive("in/c.csv", "3", "2026-06-03");
        run(COPY);
        assertThat(jobs.rows("out")).containsExactly("1", "2", "3");
    }

    @Test
    void aRenamedJobDoesNotApplyItsStartFromAgain() throws IOException {
        String daily = COPY.replace("true", "true, start_from: beginning").replace("/out/", "/out/day=${run_date}/");
        arrive("in/a.csv", "1", "2026-06-01");
        run(daily, "--JOB_NAME", "old");
        for (String day : List.of("2027-01-01", "2027-01-02")) {
            assertThatThrownBy(() -> run(daily, "--JOB_NAME", "new", "--run_date", day))
                    .hasMessageContaining("Applying 'start_from: beginning' again would duplicate");
        }

        String stateFile = "state-000000000001.json.gz";
        Files.copy(
                folder.resolve("state/old/" + stateFile),
                Files.createDirectories(folder.resolve("state/new")).resolve(stateFile));
        arrive("in/b.csv", "2", "2026-06-02");
        run(daily, "--JOB_NAME", "new");
        assertThat(jobs.rows("out")).containsExactly("1,2027-01-01", "2,2027-01-01");
    }

    @Test
    void aStateDirectoryThatCannotBeCreatedIsNamed() throws IOException {
        arrive("in/a.csv", "1", "2026-06-01");
        jobs.write("state/job/_gluesmith/staging", "a file");
        assertThatThrownBy(() -> run(COPY)).hasMessageContainingAll("state/job/_gluesmith/staging", "not a directory");
        assertThat(folder.resolve("out"))
                .satisfiesAnyOf(
                        out -> assertThat(out).doesNotExist(),
                        out -> assertThat(out).isEmptyDirectory());
    }

    @Test
    void theStateNeedsAPlaceThatLastsAndIsNoData() {
        jobs.write("in/a.csv", "id\n1\n");
        assertThatThrownBy(() -> jobs.run(COPY)).hasMessageContainingAll("job.yaml:2:", "Pass --gluesmith-state");
        assertThatThrownBy(() -> run(COPY, "--JOB_RUN_ID", "jr_1")).hasMessageContaining("Glue's own disks");
        assertThatThrownBy(() -> run(COPY, "--gluesmith-state", folder + "/in/state"))
                .hasMessageContaining("overlaps source 'in'");
        assertThatThrownBy(() -> run(COPY, "--gluesmith-state", folder + "/out"))
                .hasMessageContaining("overlaps sink 'out'");
    }
}
