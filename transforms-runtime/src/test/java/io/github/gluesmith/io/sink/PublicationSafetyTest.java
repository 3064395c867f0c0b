package io.github.gluesmith.io.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.io.sink.RunIdentity.Determinism;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A run changes only its own sinks, and reports every change that the file system refuses. */
class PublicationSafetyTest {

    private static final Map<String, SinkMode> OVERWRITE = Map.of("out", SinkMode.OVERWRITE_ALL);
    private static final Map<String, SinkMode> TWO_SINKS =
            Map.of("log", SinkMode.APPEND, "out", SinkMode.OVERWRITE_ALL);
    private static final String DATA_FILES = ".*/out/p=\\d/part-.*";

    @TempDir
    Path root;

    private static void runJob(Configuration hadoop, Path lake, Map<String, SinkMode> sinks, int inputVersion) {
        RunIdentity identity =
                TestRun.createIdentity("job", UUID.randomUUID().toString(), inputVersion, Determinism.DETERMINISTIC);
        new TestRun(hadoop, lake, sinks, identity).publishPartitions(List.of("p=" + inputVersion));
    }

    private static void runJob(Path lake, Map<String, SinkMode> sinks, int inputVersion) {
        runJob(TestRun.createConfiguration(), lake, sinks, inputVersion);
    }

    private static void interruptSecondRun(Path lake) {
        runJob(lake, TWO_SINKS, 1);
        Configuration hadoop = MortalFileSystem.failDeletes(TestRun.createConfiguration(), DATA_FILES);
        assertThatThrownBy(() -> runJob(hadoop, lake, TWO_SINKS, 2))
                .hasMessageContainingAll("stopped half-way", "Cannot delete", "out/p=1/part-");
    }

    @Test
    void aFailedDeleteFailsTheRunAndTheRetryFinishesIt() {
        interruptSecondRun(root);
        runJob(root, TWO_SINKS, 2);
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=2/job.2");
        assertThat(TestRun.listRows(root.resolve("log"))).containsExactly("p=1/job.1", "p=2/job.2");
    }

    @Test
    void aRetryWithChangedInputFinishesTheCommitAndFails() {
        interruptSecondRun(root);
        assertThatThrownBy(() -> runJob(root, TWO_SINKS, 3))
                .hasMessageContainingAll("changed: in.csv", "run the job again");
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=2/job.2");
        runJob(root, TWO_SINKS, 3);
        assertThat(TestRun.listRows(root.resolve("log"))).containsExactly("p=1/job.1", "p=2/job.2", "p=3/job.3");
    }

    @Test
    void aRetryOfPublishedWorkIsNotRefusedForAnotherRunsInput() {
        interruptSecondRun(root);
        runJob(root, TWO_SINKS, 1);
        assertThat(TestRun.listRows(root.resolve("log"))).containsExactly("p=1/job.1", "p=2/job.2");
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=1/job.1");
    }

    @Test
    void nothingBelowASymbolicLinkIsDeleted() throws IOException {
        Path outside =
                Files.writeString(Files.createDirectories(root.resolve("raw")).resolve("a.csv"), "1");
        Path link = Files.createSymbolicLink(
                Files.createDirectories(root.resolve("out")).resolve("raw"), root.resolve("raw"));
        Files.createSymbolicLink(root.resolve("out/a.csv"), outside);
        assertThatThrownBy(() -> runJob(root, OVERWRITE, 1))
                .hasMessageContainingAll("out/raw", "Remove the link")
                .hasMessageNotContaining("half-way");

        Files.delete(link);
        runJob(root, OVERWRITE, 1);
        assertThat(outside).hasContent("1");
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=1/job.1");
    }

    @Test
    void aNestedSinkIsNotOverwritten() throws IOException {
        runJob(root.resolve("out/eu"), Map.of("returns", SinkMode.APPEND), 1);
        assertThatThrownBy(() -> runJob(root, OVERWRITE, 2))
                .hasMessageContaining("out/eu/returns, which is another sink");
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=1/job.1");

        FileUtils.deleteDirectory(root.resolve("out/eu/returns/_gluesmith").toFile());
        runJob(root, OVERWRITE, 2);
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=2/job.2");
    }

    @Test
    void aFileInPlaceOfAPartitionIsRefusedBeforeTheCommit() throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("out")).resolve("p=1"), "x");
        assertThatThrownBy(() -> runJob(root, TWO_SINKS, 1)).hasMessageContaining("p=1: it is not a directory");
        assertThat(TestRun.listRows(root.resolve("log"))).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsReportedWithItsPath() throws IOException {
        Files.createSymbolicLink(root.resolve("full"), Path.of("/dev/full"));
        Folder directory = TestRun.openDirectory(TestRun.createConfiguration(), root);
        assertThatThrownBy(() -> directory.write("full", new byte[1]))
                .hasMessageContainingAll("Cannot write", root + "/full", "No space left", "free space");

        Publication publication =
                Publication.begin(List.of(new Publication.Target("out", Position.NONE, directory, SinkMode.APPEND)));
        Throwable taskFailure =
                catchThrowable(() -> directory.write("full", new byte[1])).getCause();
        assertThat(publication.abandon(new ProblemException(Position.NONE, "Cannot write sink 'out'.", taskFailure)))
                .hasMessageContainingAll("Free space on the disks of sink 'out'", root.toString());
    }

    @Test
    void aCopiedPlanIsFinishedInTheCopyAlone() throws IOException {
        interruptSecondRun(root.resolve("lake"));
        FileUtils.copyDirectory(
                root.resolve("lake").toFile(), root.resolve("copy").toFile());
        runJob(root.resolve("copy"), TWO_SINKS, 2);

        assertThat(TestRun.listRows(root.resolve("copy/out"))).containsExactly("p=2/job.2");
        assertThat(TestRun.listRows(root.resolve("copy/log"))).containsExactly("p=1/job.1", "p=2/job.2");
        assertThat(TestRun.listRows(root.resolve("lake/out"))).containsExactly("p=1/job.1", "p=2/job.2");
    }

    @Test
    void aPlanWhoseSinksWereSeparatedIsRefusedInEach() throws IOException {
        interruptSecondRun(root);
        Files.move(root.resolve("out"), root.resolve("moved"));
        for (String sink : List.of("log", "moved")) {
            assertThatThrownBy(() -> runJob(root, Map.of(sink, SinkMode.APPEND), 3))
                    .hasMessageContaining("Restore those directories");
        }
        Files.move(root.resolve("moved"), root.resolve("out"));
        runJob(root, TWO_SINKS, 2);
        assertThat(TestRun.listRows(root.resolve("out"))).containsExactly("p=2/job.2");
    }

    @Test
    void onlyTheLatestCommitSummariesAreKept() {
        IntStream.rangeClosed(0, CommitHistory.MAX_SUMMARIES).forEach(version -> runJob(root, OVERWRITE, version));
        assertThat(root.resolve("out/_gluesmith/commits").toFile().list())
                .hasSize(CommitHistory.MAX_SUMMARIES)
                .noneMatch(name -> name.startsWith("1-"));
    }
}
