package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.MortalFileSystem;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs that follow an earlier attempt. */
class RetryTest {

    private static final String APPEND = """
            sources:
              in: {format: csv, path: "${data}/in", schema: "id INT, p STRING"}
            steps:
              rows: {transform: Sql, input: in, query: "SELECT id, p FROM in"}
            sinks:
              out: {input: rows, format: parquet, path: "${data}/out", mode: append, partition_by: p}
            """;

    private Path directory;
    private TestJobs jobs;

    @BeforeEach
    void createInput(@TempDir Path temp) {
        directory = temp;
        jobs = new TestJobs(temp);
        jobs.write("in/a.csv", "id,p\n1,x\n2,y\n");
    }

    @Test
    void theSameWorkIsAppendedOnceUnlessItsFilesWereDeleted() throws IOException {
        jobs.run(APPEND);
        assertThat(jobs.run(APPEND).rows()).isEqualTo(Map.of("out", 2L));
        assertThat(jobs.rows("out")).containsExactly("1,x", "2,y");

        FileUtils.deleteDirectory(directory.resolve("out/p=x").toFile());
        assertThatThrownBy(() -> jobs.run(APPEND)).hasMessageContainingAll("only some of its files remain", "p=x");
        FileUtils.deleteDirectory(directory.resolve("out/p=y").toFile());
        jobs.run(APPEND);
        assertThat(jobs.rows("out")).containsExactly("1,x", "2,y");
    }

    @Test
    void aTimestampedSnapshotIsNewWorkUnlessItsRunIdIsTheSame() {
        String snapshot = APPEND.replace("SELECT id", "SELECT current_timestamp() AS at, id");
        jobs.run(snapshot, "--run_id", "first");
        jobs.run(snapshot, "--run_id", "second");
        jobs.run(snapshot, "--run_id", "first");
        assertThat(jobs.rows("out")).hasSize(4);

        jobs.write("in/b.csv", "id,p\n3,x\n");
        assertThatThrownBy(() -> jobs.run(snapshot, "--run_id", "second"))
                .hasMessageContainingAll("in/b.csv", "new run id");
        assertThat(jobs.rows("out")).hasSize(4);
    }

    @Test
    void aRelativeDateLiteralIsNewWork() {
        String snapshot = APPEND.replace("SELECT id", "SELECT TIMESTAMP'now' AS at, id");
        jobs.run(snapshot);
        jobs.run(snapshot);

        assertThat(jobs.rows("out")).hasSize(4);
    }

    @Test
    void aRetryRewritesOnlyTheSinksThatLackItsRows() throws IOException {
        String twoSinks = APPEND + "  copy: {input: rows, format: parquet, path: '${data}/copy', mode: append}\n";
        jobs.run(twoSinks);
        FileUtils.deleteDirectory(directory.resolve("copy").toFile());

        assertThat(jobs.run(twoSinks).rows()).containsOnlyKeys("copy");
        assertThat(jobs.rows("out")).isEqualTo(jobs.rows("copy")).containsExactly("1,x", "2,y");
    }

    @Test
    void aGlueRetryHasTheRunIdOfTheFirstAttempt() {
        Problems problems = new Problems();
        var spec = JobReader.read(new JobFile("job.yaml", APPEND + "parameters: {data: {}}"), problems)
                .orElseThrow();
        assertThat(JobArguments.parse(List.of("--JOB_RUN_ID", "jr_4f_attempt_2"))
                        .parametersOf(spec, problems))
                .containsEntry("run_id", "jr_4f");
    }

    @Test
    void anAppendInAnotherFormatIsRefused() {
        jobs.run(APPEND.replace("parquet", "json"));
        assertThatThrownBy(() -> jobs.run(APPEND.replace("parquet", "csv")))
                .hasMessageContaining("Set 'format' to json");
    }

    @Test
    void aReaderGetsTheCommittedRowsOfAnInterruptedWriter() throws IOException {
        jobs.run(APPEND);
        jobs.write("in/a.csv", "id,p\n3,x\n4,z\n");
        jobs.run(APPEND.replace("/out", "/next"));
        // Publishes the files of 'next' over 'out', and is killed with one of the two moved.
        for (int changeCount = 0;
                !Files.exists(directory.resolve("out/p=z"))
                        || jobs.dataFiles("out").size() != 3;
                changeCount++) {
            interruptOverwrite(changeCount);
        }
        String reader = """
                sources: {in: {format: parquet, path: "${data}/out/"}}
                sinks: {copy: {input: in, format: parquet, path: "${data}/copy", mode: overwrite}}
                """;
        jobs.run(reader);
        assertThat(jobs.rows("copy")).containsExactly("3,x", "4,z");
        assertThatThrownBy(() -> jobs.run(reader.replace("/out/", "/out/p=*")))
                .hasMessageContaining("has not finished publishing");
    }

    private void interruptOverwrite(int changeCount) throws IOException {
        if (changeCount == 0) {
            FileUtils.copyDirectory(
                    directory.resolve("out").toFile(),
                    directory.resolve("backup").toFile());
        }
        FileUtils.deleteDirectory(directory.resolve("out").toFile());
        FileUtils.copyDirectory(
                directory.resolve("backup").toFile(), directory.resolve("out").toFile());
        Folder sink =
                Folder.at(MortalFileSystem.killedAfter(changeCount), new org.apache.hadoop.fs.Path(directory + "/out"));
        Publication publication =
                Publication.begin(List.of(new Publication.Target("out", Position.NONE, sink, SinkMode.OVERWRITE_ALL)));
        Map<String, String> files = new TreeMap<>();
        for (String file : jobs.dataFiles("next")) {
            String name = directory.resolve("next").relativize(Path.of(file)).toString();
            FileUtils.copyFile(
                    new File(file),
                    new File(publication
                            .staging("out")
                            .child("0-0/" + name)
                            .path()
                            .toUri()));
            files.put("0-0/" + name, name);
        }
        assertThatThrownBy(() ->
                        publication.commit("work", Map.of("out", new Staged(publication.staging("out"), files, 2))))
                .isNotNull();
    }
}
