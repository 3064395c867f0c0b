package io.github.gluesmith.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.spec.Position;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Publishing alone, with files whose names stand for their rows. */
class PublicationTest {

    private static final List<String> SINKS = List.of("a", "b");

    @TempDir
    Path root;

    /** One run of a job that writes the same files to each sink. */
    private static final class Run {
        final Publication publication;
        final String work;

        Run(Path lake, SinkMode mode, String work, int changesUntilKilled, List<String> sinks) {
            Configuration hadoop = MortalFileSystem.killedAfter(changesUntilKilled);
            this.work = work;
            this.publication = Publication.begin(sinks.stream()
                    .map(sink -> new Publication.Target(
                            sink,
                            Position.NONE,
                            Folder.at(
                                    hadoop,
                                    new org.apache.hadoop.fs.Path(
                                            lake.resolve(sink).toUri())),
                            mode))
                    .toList());
            this.sinks = sinks;
        }

        Run(Path lake, SinkMode mode, String work) {
            this(lake, mode, work, Integer.MAX_VALUE, SINKS);
        }

        final List<String> sinks;

        void write(String... partitions) {
            if (publication.alreadyDone(work).isPresent()) {
                return;
            }
            try {
                Map<String, Staged> staged = new HashMap<>();
                for (String sink : sinks) {
                    Map<String, String> files = new HashMap<>();
                    for (String partition : partitions) {
                        String name = partition + "/" + work + "_" + UUID.randomUUID();
                        publication.staging(sink).write("0-0/" + name, new byte[1]);
                        files.put("0-0/" + name, name);
                    }
                    staged.put(sink, new Staged(publication.staging(sink), files, files.size()));
                }
                publication.commit(work, staged);
            } catch (RuntimeException e) {
                throw publication.abandon(e);
            }
        }
    }

    private static List<String> rows(Path sink) {
        return Folder.at(MortalFileSystem.killedAfter(0), new org.apache.hadoop.fs.Path(sink.toUri()))
                .dataFiles()
                .stream()
                .map(file -> file.substring(0, file.lastIndexOf('_')))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "APPEND,               p=1/old p=2/new p=2/old p=3/new",
        "OVERWRITE_PARTITIONS, p=1/old p=2/new p=3/new",
        "OVERWRITE_ALL,        p=2/new p=3/new"
    })
    void killedAtEveryChangeThenRerunLosesAndDoublesNothing(SinkMode mode, String expectedRows) {
        List<String> expected = List.of(expectedRows.split(" "));
        List<String> old = List.of("p=1/old", "p=2/old");
        int changes = 0;
        for (boolean killed = true; killed; changes++) {
            Path lake = root.resolve("lake" + changes);
            new Run(lake, mode, "old").write("p=1", "p=2");
            int life = changes;
            killed = catchThrowable(() -> new Run(lake, mode, "new", life, SINKS).write("p=2", "p=3")) != null;

            boolean hasNewRows = SINKS.stream()
                    .anyMatch(sink -> rows(lake.resolve(sink)).stream().anyMatch(row -> row.endsWith("new")));
            for (String sink : SINKS) {
                assertThat(rows(lake.resolve(sink)))
                        .as("old files go last; killed after %d changes", life)
                        .matches(now -> now.containsAll(old) || now.containsAll(expected));
            }
            // Once its last plan is gone, the run has done all its work and only tidies empty folders.
            if (!hasNewRows || hasPlan(lake)) {
                // A rerun that ends before it has listed its sources must not make the next one repeat the work.
                Run unused = new Run(lake, mode, "new");
                new Run(lake, mode, "new").write("p=2", "p=3");
                assertThat(lake.resolve("a/_gluesmith/staging")).doesNotExist();
            }
            for (String sink : SINKS) {
                assertThat(rows(lake.resolve(sink)))
                        .as("killed after %d changes", life)
                        .isEqualTo(expected);
            }
        }
        assertThat(changes).isGreaterThan(30);
    }

    private static boolean hasPlan(Path lake) {
        return !FileUtils.listFiles(lake.toFile(), new String[] {"json"}, true).isEmpty();
    }

    @Test
    void otherWorkOnOneSinkPublishesAKilledRunInBothOrNeither() {
        Set<List<String>> outcomes = new HashSet<>();
        for (int changes = 0; changes < 45; changes++) {
            Path lake = root.resolve("lake" + changes);
            int life = changes;
            Throwable unused = catchThrowable(() -> new Run(lake, SinkMode.APPEND, "first", life, SINKS).write("p"));
            new Run(lake, SinkMode.APPEND, "second", Integer.MAX_VALUE, List.of("a")).write("p");
            assertThat(rows(lake.resolve("a")))
                    .isEqualTo(Stream.concat(rows(lake.resolve("b")).stream(), Stream.of("p/second"))
                            .toList());
            outcomes.add(rows(lake.resolve("b")));
        }
        assertThat(outcomes).containsExactlyInAnyOrder(List.of(), List.of("p/first"));
    }

    @Test
    void ofRacingRunsExactlyOneCommits() {
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int race = 0; race < 25; race++) {
            Path lake = root.resolve("lake" + race % 5);
            List<Run> runs = IntStream.range(0, 3)
                    .mapToObj(i -> new Run(
                            lake, SinkMode.OVERWRITE_ALL, UUID.randomUUID().toString()))
                    .toList();
            List<CompletableFuture<Throwable>> outcomes = runs.stream()
                    .map(run -> CompletableFuture.supplyAsync(() -> catchThrowable(() -> run.write("p")), threads))
                    .toList();
            List<Throwable> failures =
                    outcomes.stream().map(CompletableFuture::join).toList();

            assertThat(failures)
                    .filteredOn(Objects::nonNull)
                    .hasSize(2)
                    .allSatisfy(failure -> assertThat(failure).hasMessageContaining("Another run took sink"));
            String winner = runs.get(new ArrayList<>(failures).indexOf(null)).work;
            SINKS.forEach(sink -> assertThat(rows(lake.resolve(sink))).containsExactly("p/" + winner));
        }
        threads.shutdown();
    }

    @Test
    void aRunThatSleptThroughManyOthersCannotCommit() {
        Run sleeper = new Run(root, SinkMode.OVERWRITE_ALL, "stale");
        IntStream.range(0, 4).forEach(i -> new Run(root, SinkMode.OVERWRITE_ALL, "run" + i).write("p"));
        assertThat(root.resolve("a/_gluesmith/turns").toFile().list()).containsExactlyInAnyOrder("3", "4");

        assertThatThrownBy(() -> sleeper.write("p")).hasMessageContaining("Another run took sink 'a'");
        assertThat(rows(root.resolve("a"))).containsExactly("p/run3");
    }

    @Test
    void aPlanFromANewerReleaseIsNotGuessedAt() {
        assertThatThrownBy(() -> CommitPlan.fromJson("{\"version\": 2}".getBytes(UTF_8), "plan.json"))
                .hasMessageContaining("a newer Gluesmith wrote it");
    }
}
