package io.github.gluesmith.io.sink;

import static io.github.gluesmith.io.sink.SinkMode.APPEND;
import static io.github.gluesmith.io.sink.SinkMode.OVERWRITE_ALL;
import static io.github.gluesmith.io.sink.SinkMode.OVERWRITE_PARTITIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.sink.RunIdentity.Determinism;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random sequences of runs, kills, retries, failed deletes, overlapping runs, changed input and moves of the lake, against
 * a model of what each sink must hold. An interrupted run may or may not have committed, so the model is a set of possible
 * states, which each observation narrows and none may empty.
 *
 * <p>{@code -Dtest.publication.sequences=N} runs more sequences, and {@code -Dtest.publication.seed=N} sets the first seed.
 */
class PublicationModelTest {

    private static final int STEP_COUNT = 14;
    private static final List<String> SINKS = List.of("a", "b", "c", "d");
    private static final List<TestJob> JOBS = List.of(
            new TestJob("j0", Map.of("a", APPEND, "b", OVERWRITE_ALL), Determinism.DETERMINISTIC),
            new TestJob("j1", Map.of("a", APPEND, "c", OVERWRITE_PARTITIONS), Determinism.NONDETERMINISTIC),
            new TestJob(
                    "j2",
                    Map.of("b", OVERWRITE_PARTITIONS, "c", OVERWRITE_ALL, "d", APPEND),
                    Determinism.DETERMINISTIC),
            new TestJob("j3", Map.of("a", OVERWRITE_ALL), Determinism.DETERMINISTIC),
            new TestJob("j4", Map.of("d", APPEND), Determinism.DETERMINISTIC));

    private record TestJob(String name, Map<String, SinkMode> sinks, Determinism determinism) {}

    private record Attempt(TestJob job, String runId, int inputVersion) {

        String getWork() {
            return job.name() + "." + inputVersion;
        }

        List<String> getPartitions() {
            return List.of("p=" + inputVersion, "p=" + (inputVersion + 1));
        }
    }

    private record ModelRow(String sink, String partition, String work, String runId) {}

    private record State(List<ModelRow> rows) {

        List<String> listRows(String sink) {
            return rows.stream()
                    .filter(row -> row.sink().equals(sink))
                    .map(row -> row.partition() + "/" + row.work())
                    .sorted()
                    .toList();
        }

        /** Whether the run has appended rows of other input only, so that this attempt must fail. */
        boolean hasChangedInput(Attempt attempt) {
            return rows.stream()
                    .anyMatch(row -> attempt.job().sinks().get(row.sink()) == APPEND
                            && row.runId().equals(attempt.runId())
                            && !isPublished(attempt, row.sink()));
        }

        boolean isPublished(Attempt attempt, String sink) {
            return attempt.job().sinks().get(sink) == APPEND
                    && rows.stream()
                            .anyMatch(row -> row.sink().equals(sink)
                                    && row.work().equals(attempt.getWork())
                                    && (row.runId().equals(attempt.runId())
                                            || attempt.job().determinism() == Determinism.DETERMINISTIC));
        }

        State applyAttempt(Attempt attempt) {
            List<ModelRow> next = new ArrayList<>(rows);
            attempt.job().sinks().forEach((sink, mode) -> {
                next.removeIf(row -> row.sink().equals(sink)
                        && (mode == OVERWRITE_ALL
                                || (mode == OVERWRITE_PARTITIONS
                                        && attempt.getPartitions().contains(row.partition()))));
                if (!isPublished(attempt, sink)) {
                    attempt.getPartitions()
                            .forEach(partition ->
                                    next.add(new ModelRow(sink, partition, attempt.getWork(), attempt.runId())));
                }
            });
            return new State(next);
        }
    }

    private static final class Sequence {
        private final Random random;
        private final List<String> trace = new ArrayList<>();
        private final List<Attempt> attempts = new ArrayList<>();
        private Set<State> states = Set.of(new State(List.of()));
        private Path lake;

        Sequence(long seed, Path lake) throws IOException {
            this.random = new Random(seed * 0x9E3779B97F4A7C15L);
            this.lake = Files.createDirectories(lake);
            trace.add("seed " + seed);
        }

        void runSteps() throws IOException {
            for (int step = 0; step < STEP_COUNT; step++) {
                Configuration hadoop = TestRun.createConfiguration();
                switch (random.nextInt(12)) {
                    case 0, 1, 2, 3, 4 ->
                        runAttempt(chooseAttempt(), MortalFileSystem.killedAfter(random.nextInt(70)), true);
                    case 5 -> runAttempt(chooseAttempt(), MortalFileSystem.failDeletes(hadoop, choosePattern()), true);
                    case 6 -> runOverlappingAttempts();
                    case 7 -> moveLake(lake.resolveSibling("lake" + step));
                    default -> runAttempt(chooseAttempt(), hadoop, false);
                }
                observeAsReader();
            }
            Map<String, SinkMode> allSinks = SINKS.stream().collect(Collectors.toMap(sink -> sink, sink -> APPEND));
            TestRun unused = new TestRun(
                    TestRun.createConfiguration(),
                    lake,
                    allSinks,
                    TestRun.createIdentity("last", "", 0, Determinism.UNKNOWN));
            observeSinks(SINKS);
        }

        private String choosePattern() {
            return List.of(
                            ".*/p=\\d/part-.*",
                            ".*/b/p=.*",
                            ".*/_gluesmith/.*",
                            ".*/[bd]/_gluesmith/staging/.*",
                            ".*/turns/.*")
                    .get(random.nextInt(5));
        }

        /** Half of the attempts repeat a recent one: with its run id or a new one, and with its input or another. */
        private Attempt chooseAttempt() {
            Attempt attempt =
                    new Attempt(JOBS.get(random.nextInt(JOBS.size())), "run" + attempts.size(), random.nextInt(3));
            if (!attempts.isEmpty() && random.nextBoolean()) {
                Attempt earlier = attempts.get(Math.max(0, attempts.size() - 1 - random.nextInt(3)));
                attempt = new Attempt(
                        earlier.job(),
                        random.nextBoolean() ? earlier.runId() : attempt.runId(),
                        random.nextInt(4) > 0 ? earlier.inputVersion() : attempt.inputVersion());
            }
            attempts.add(attempt);
            return attempt;
        }

        private TestRun startRun(Attempt attempt, Configuration hadoop) {
            TestJob job = attempt.job();
            return new TestRun(
                    hadoop,
                    lake,
                    job.sinks(),
                    TestRun.createIdentity(job.name(), attempt.runId(), attempt.inputVersion(), job.determinism()));
        }

        private void runAttempt(Attempt attempt, Configuration hadoop, boolean hasFaults) {
            Throwable failure =
                    catchThrowable(() -> startRun(attempt, hadoop).publishPartitions(attempt.getPartitions()));
            trace.add(attempt.getWork() + " " + attempt.runId() + (hasFaults ? " with faults: " : ": ") + failure);
            if (failure == null) {
                applySuccess(attempt);
            } else if (hasFaults) {
                Set<State> next = new HashSet<>(states);
                states.stream()
                        .filter(state -> !state.hasChangedInput(attempt))
                        .forEach(state -> next.add(state.applyAttempt(attempt)));
                states = next;
            } else {
                // No earlier fault may block a sink, and only an earlier attempt with other input justifies a refusal.
                assertThat(failure).as(String.join("\n", trace)).hasMessageContaining("the input has changed: in.csv");
                narrowStates(state -> SINKS.stream().noneMatch(sink -> state.isPublished(attempt, sink))
                        && state.rows().stream()
                                .anyMatch(row ->
                                        row.work().startsWith(attempt.job().name())
                                                && !row.work().equals(attempt.getWork())));
                observeSinks(attempt.job().sinks().keySet());
            }
        }

        private void applySuccess(Attempt attempt) {
            narrowStates(state -> !state.hasChangedInput(attempt));
            states = states.stream().map(state -> state.applyAttempt(attempt)).collect(Collectors.toSet());
            observeSinks(attempt.job().sinks().keySet());
        }

        /** One run stages its files, another runs, and then the first tries to commit. */
        private void runOverlappingAttempts() {
            TestJob job = JOBS.get(1);
            Attempt attempt = new Attempt(job, "overlapping" + trace.size(), random.nextInt(3));
            TestRun run = startRun(attempt, TestRun.createConfiguration());
            runAttempt(chooseAttempt(), MortalFileSystem.killedAfter(random.nextInt(100)), true);
            Throwable failure = catchThrowable(() -> run.publishPartitions(attempt.getPartitions()));
            trace.add(attempt.getWork() + " " + attempt.runId() + ": " + failure);
            if (failure == null) {
                applySuccess(attempt);
            } else {
                assertThat(failure).as(String.join("\n", trace)).hasMessageContaining("Another run took sink");
            }
        }

        private void moveLake(Path target) throws IOException {
            trace.add("move the lake");
            lake = Files.move(lake, target);
        }

        /** At any time, a job that reads a sink gets the rows of one possible state, and never a mixture. */
        private void observeAsReader() {
            for (String sink : SINKS) {
                Path directory = lake.resolve(sink);
                if (Files.exists(directory)) {
                    Configuration hadoop = TestRun.createConfiguration();
                    SourceFiles files = CommittedFiles.resolveListing(
                            hadoop, directory.toString(), SourceFiles.list(hadoop, directory));
                    List<String> rows = TestRun.toRows(files.files().stream().map(SourceFile::name));
                    // Before the first move, a reader may still get the earlier output.
                    if (!rows.equals(TestRun.listRows(directory))) {
                        trace.add("  read " + sink + ": " + rows);
                        narrowStates(state -> state.listRows(sink).equals(rows));
                    }
                }
            }
        }

        private void observeSinks(Collection<String> sinks) {
            for (String sink : sinks) {
                List<String> rows = TestRun.listRows(lake.resolve(sink));
                trace.add("  " + sink + ": " + rows);
                narrowStates(state -> state.listRows(sink).equals(rows));
            }
        }

        private void narrowStates(Predicate<State> isPossible) {
            Set<State> possible = states.stream().filter(isPossible).collect(Collectors.toSet());
            assertThat(possible)
                    .withFailMessage(() -> String.join("\n", trace) + "\nExpected one of " + states)
                    .isNotEmpty();
            states = possible;
        }
    }

    @Test
    void everySinkHoldsTheRowsOfItsCommittedRunsOnce(@TempDir Path root) throws IOException {
        long firstSeed = Long.getLong("test.publication.seed", 0);
        for (long seed = firstSeed; seed < firstSeed + Long.getLong("test.publication.sequences", 10); seed++) {
            Path directory = root.resolve("seed" + seed);
            new Sequence(seed, directory.resolve("lake")).runSteps();
            FileUtils.deleteDirectory(directory.toFile());
        }
    }
}
