package io.github.gluesmith.run.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.MortalFileSystem;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.Publication.Target;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.JobBinder;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.state.SourceState.Seen;
import io.github.gluesmith.spec.state.StartFrom;
import io.github.gluesmith.spec.state.StateFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** State and publishing without Spark: a run copies the name of each new file to its sink. */
class IncrementTest {

    @TempDir
    Path lake;

    /** A run that has read the state and listed its source. */
    private final class Run {
        final Configuration hadoop;
        final Job job;
        final Publication publication = Publication.begin(List.of());
        final Increment increment;

        Run(String keys, int changesUntilKilled) {
            hadoop = MortalFileSystem.killedAfter(changesUntilKilled);
            String yaml = "parameters: {lake: {}}\nsources: {in: {format: csv, incremental: true, %s%s}}\n"
                            .formatted(keys.contains("path") ? "" : "path: '${lake}/in', ", keys)
                    + "sinks: {out: {input: in, format: csv, path: '${lake}/out/${run_id}', mode: append}}";
            Problems problems = new Problems();
            JobSpec spec =
                    JobReader.read(new JobFile("job.yaml", yaml), problems).orElseThrow();
            var given =
                    Map.of("lake", lake.toString(), "run_id", UUID.randomUUID().toString());
            job = new JobBinder()
                    .bind(spec, ParameterValues.of(spec, given, problems), problems)
                    .orElseThrow();
            increment =
                    Increment.begin(hadoop, job, folder("state"), publication).orElseThrow();
        }

        Folder folder(String name) {
            return Folder.at(
                    hadoop, new org.apache.hadoop.fs.Path(lake.resolve(name).toString()));
        }

        /** Publishes to a folder of its own, so that only the state connects it with other runs. */
        List<String> finish() {
            List<String> names = increment.of(job.sources().get(0)).orElseThrow().toRead().files().stream()
                    .map(file -> file.path().getName())
                    .toList();
            Folder sink = folder("out/" + job.parameters().find("run_id").orElseThrow());
            publication.include(List.of(new Target("out", Position.NONE, sink, SinkMode.APPEND)));
            publication.forgetFinished();
            try {
                increment.guardFirstRun(job.sinks().get(0), () -> false);
                Map<String, String> files = new HashMap<>();
                for (String name : names) {
                    publication.staging("out").write(name, new byte[1]);
                    files.put(name, name);
                }
                Staged rows = new Staged(publication.staging("out"), files, files.size());
                publication.commit("work", Map.of("out", rows, Target.STATE, increment.stage()));
                return names;
            } catch (RuntimeException e) {
                throw publication.abandon(e);
            }
        }
    }

    private Run begin(String keys) {
        return new Run(keys, Integer.MAX_VALUE);
    }

    private List<String> run(String keys) {
        return begin(keys).finish();
    }

    private void arrive(String name, String content, String day) throws IOException {
        Path file =
                Files.writeString(Files.createDirectories(lake.resolve("in")).resolve(name), content);
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse(day + "T00:00:00Z")));
    }

    private void arrive(String name) throws IOException {
        arrive(name, "row", "2026-06-01");
    }

    private void reset(String key, String startFrom) throws IOException {
        var file = StateFolder.reset(
                key, Optional.ofNullable(startFrom).map(Node::of).map(StartFrom.TYPE::read));
        Files.write(lake.resolve("state").resolve(file.name()), file.content());
    }

    private List<String> names(String folder) {
        return SourceFiles.list(new Configuration(false), lake.resolve(folder)).files().stream()
                .map(file -> file.path().getName())
                .sorted()
                .toList();
    }

    @Test
    void killedAtEveryChangeAndAgainWhileRecoveringEachFileArrivesOnce() throws IOException {
        Path root = lake;
        int changes = 0;
        for (boolean killed = true; killed; changes++) {
            lake = root.resolve("lake" + changes);
            arrive("a");
            run("");
            arrive("b");
            arrive("c");
            int life = changes;
            killed = catchThrowable(() -> new Run("", life).finish()) != null;
            arrive("d");
            Throwable unused = catchThrowable(() -> new Run("", life % 11).finish());

            run("");

            assertThat(names("out")).as("killed after %d changes", life).containsExactly("a", "b", "c", "d");
            assertThat(names("state")).hasSize(1);
        }
        assertThat(changes).isGreaterThan(25);
    }

    @Test
    void ofRunsThatReadTheSameStateOneCommitsWhateverTheirSinks() throws IOException {
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int race = 1; race <= 10; race++) {
            arrive("file" + race);
            List<CompletableFuture<Throwable>> outcomes = Stream.of(begin(""), begin(""), begin(""))
                    .map(run -> CompletableFuture.supplyAsync(() -> catchThrowable(run::finish), threads))
                    .toList();

            assertThat(outcomes.stream().map(CompletableFuture::join).filter(Objects::nonNull))
                    .hasSize(2)
                    .allSatisfy(
                            failure -> assertThat(failure).hasMessageContaining("Another run took the job's state"));
            assertThat(names("out")).hasSize(race).doesNotHaveDuplicates();
        }
        threads.shutdown();
    }

    @Test
    void aTimeLeavesOutOnlyTheFilesThatAreThereAtFirst() throws IOException {
        arrive("old", "row", "2026-01-01");
        arrive("edge", "row", "2026-02-01");
        assertThat(run("start_from: 2026-02-01")).containsExactly("edge");
        arrive("late", "row", "2025-01-01");
        Run second = begin("start_from: 2026-02-01");
        assertThat(second.finish()).containsExactly("late");
        assertThat(second.increment.lines()).anyMatch(line -> line.contains("'start_from' is not used"));
    }

    @Test
    void aRewrittenFileStopsTheRunUntilTheSourceSaysWhatToDo() throws IOException {
        arrive("a");
        arrive("b");
        arrive("placeholder", "", "2026-06-01");
        run("");
        arrive("placeholder");
        assertThat(run("")).containsExactly("placeholder");

        arrive("a", "longer", "2026-06-01");
        assertThatThrownBy(() -> run("")).hasMessageContainingAll("rewritten", "in/a'", "on_rewrite");
        assertThat(run("on_rewrite: read")).containsExactly("a");
        arrive("b", "new", "2026-06-02");
        Run skipping = begin("on_rewrite: skip");
        assertThat(skipping.finish()).isEmpty();
        assertThat(skipping.increment.lines()).anyMatch(line -> line.matches("Warning.*in/b'.*skips them."));
        assertThat(run("")).isEmpty();
    }

    @Test
    void filesThatGoAndComeBackAreNotReadAgain() throws IOException {
        assertThatThrownBy(() -> run("")).hasMessageContaining("Cannot find any file or folder");
        arrive("a");
        run("");
        FileUtils.deleteDirectory(lake.resolve("in").toFile());
        assertThat(run("")).isEmpty();
        assertThat(begin("").increment.changesNothing()).isTrue();
        arrive("a");
        assertThat(run("")).isEmpty();
    }

    @Test
    void aFileIsForgottenThirtyDaysAfterItWent() {
        Instant now = Instant.parse("2027-01-31T00:00:00Z");
        Map<String, Seen> known = Map.of(
                "/just", new Seen(1, 1, 0),
                "/lately", new Seen(1, 1, now.minus(Duration.ofDays(29)).toEpochMilli()),
                "/long ago", new Seen(1, 1, now.minus(Duration.ofDays(31)).toEpochMilli()));
        FileChanges changes = FileChanges.between(known, new SourceFiles(List.of()), StartFrom.BEGINNING, now);
        assertThat(changes.handled())
                .isEqualTo(Map.of("/just", new Seen(1, 1, now.toEpochMilli()), "/lately", known.get("/lately")));
        assertThat(changes.vanished()).isOne();
    }

    @Test
    void anotherPathUnderTheSameKeyIsRefusedAndAnotherSpellingIsNot() throws IOException {
        arrive("a");
        run("");
        assertThat(run("path: 'file://${lake}/in/'")).isEmpty();
        FileUtils.copyDirectory(
                lake.resolve("in").toFile(), lake.resolve("moved").toFile());
        assertThatThrownBy(() -> run("path: '${lake}/moved'")).hasMessageContainingAll("/in'", "is now", "/moved'");
        assertThat(run("path: '${lake}/moved', transformation_ctx: moved, start_from: 2026-07-01"))
                .isEmpty();
    }

    @Test
    void aRenamedSourceNeitherStartsAgainUnaskedNorGoesBackToItsOldState() throws IOException {
        arrive("a");
        run("start_from: beginning");
        assertThatThrownBy(() -> run("transformation_ctx: renamed"))
                .hasMessageContainingAll("was read as 'in'", "start_from: beginning");
        assertThatThrownBy(() -> run("transformation_ctx: renamed, start_from: beginning"))
                .hasMessageContaining("left over");
        arrive("b", "row", "2026-08-01");
        assertThat(run("transformation_ctx: renamed, start_from: 2026-07-01")).containsExactly("b");

        assertThatThrownBy(() -> run("start_from: beginning")).hasMessageContainingAll("out of date", "'renamed'");
        reset("in", "2026-09-01");
        assertThat(run("start_from: beginning")).isEmpty();
    }

    @Test
    void aResetOutlastsARunThatIsUnderWayAndIsUsedOnce() throws IOException {
        arrive("a");
        run("");
        arrive("b", "row", "2026-08-01");
        Run underWay = begin("");
        reset("in", "2026-07-01");
        assertThat(underWay.finish()).containsExactly("b");

        assertThat(run("")).containsExactly("b");
        assertThat(run("")).isEmpty();
        reset("in", null);
        Run asking = begin("");
        assertThatThrownBy(asking::finish).hasMessageContaining("sink 'out' already holds data");
        assertThatCode(() -> asking.increment.guardFirstRun(asking.job.sinks().get(0), () -> true))
                .as("one question serves all the source's sinks")
                .doesNotThrowAnyException();
        assertThat(run("start_from: beginning")).containsExactly("a", "b");
        assertThat(names("state")).hasSize(1);
    }

    @Test
    void aStateThatCannotBeReadIsNeverTakenForNone() throws IOException {
        arrive("a");
        run("");
        Path file = lake.resolve("state").resolve(names("state").get(0));
        Files.writeString(file, "cut off");
        assertThatThrownBy(() -> run("")).hasMessageContainingAll(file.toString(), "damaged");
        Map.of("{\"version\": 2, \"other\": []}", "a newer Gluesmith", "{\"version\": 1}", "damaged", "null", "damaged")
                .forEach((json, message) -> assertThatThrownBy(() -> {
                            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
                                out.write(json.getBytes(UTF_8));
                            }
                            run("");
                        })
                        .hasMessageContaining(message));
    }
}
