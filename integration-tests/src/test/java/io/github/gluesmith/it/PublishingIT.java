package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.Publication.Target;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.it.aws.SparkOnS3;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.faults.HaltingS3;
import io.github.gluesmith.spec.Position;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Publishing on the S3 server and a local disk together, in every mode, with real kills and races. */
class PublishingIT {

    private static final List<String> OLD = List.of("old1", "old2");
    private static final List<String> NEW = List.of("new2", "new3");

    /** A sink, which starts with old1 in partition 1 and old2 in partition 2 unless its mode forbids that. */
    private record Sink(String mode, boolean partitioned, List<String> survivors) {

        String name() {
            return mode + (partitioned ? "_by_p" : "");
        }

        List<String> before() {
            return mode.equals("error") ? List.of() : OLD;
        }

        List<String> after() {
            return Stream.concat(NEW.stream(), survivors.stream()).toList();
        }
    }

    private static final List<Sink> SINKS = List.of(
            new Sink("append", false, OLD),
            new Sink("append", true, OLD),
            new Sink("error", false, List.of()),
            new Sink("error", true, List.of()),
            new Sink("overwrite", false, List.of()),
            new Sink("overwrite_all", true, List.of()),
            new Sink("overwrite_partitions", true, List.of("old1")));

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private TestProject project;

    @Test
    void aRunKilledAtEachStageLosesNoRowAndDoublesNone() throws Exception {
        project = TestProject.named("publishing").write("pom.xml", TestProject.pom("publishing", "", ""));
        StringBuilder job = new StringBuilder("parameters: {s3: {}, disk: {}}\n")
                .append("sources: {in: {format: csv, path: '${disk}/in.csv', schema: 'v STRING, p STRING'}}\nsinks:\n");
        for (Sink sink : SINKS) {
            for (String store : List.of("s3", "disk")) {
                job.append(
                        "  %1$s_%2$s: {input: in, format: json, path: '${%1$s}/%2$s', mode: %3$s, partition_by: [%4$s]}\n"
                                .formatted(store, sink.name(), sink.mode(), sink.partitioned() ? "p" : ""));
            }
            for (String row : sink.before()) {
                String file = sink.name() + (sink.partitioned() ? "/p=" + row.charAt(3) : "") + "/" + row + ".json";
                account.bucket().put(file, row);
                project.write("lake/" + file, row);
            }
        }
        project.write("src/main/glue/copy.yaml", job.toString()).write("lake/in.csv", "v,p\nnew2,2\nnew3,3\n");
        project.mvn("glue:bundle").succeeded();

        // Each run is the rerun of the one before, and gets a stage further.
        for (String beforeTheCommit :
                List.of("create .*/append_by_p/.*done", "create .*/overwrite_partitions_by_p/_gluesmith/turns/.*")) {
            assertThat(run(beforeTheCommit).exitCode()).isEqualTo(HaltingS3.EXIT_CODE);
            assertEverySink((sink, rows) -> assertThat(rows).as(sink.name()).isEqualTo(sink.before()));
        }
        assertThat(run("rename .*/overwrite_all_by_p/p=3/.*").exitCode()).isEqualTo(HaltingS3.EXIT_CODE);
        assertEverySink((sink, rows) -> assertThat(rows).as(sink.name()).containsAll(sink.before()));
        assertThat(run("delete .*/overwrite_all_by_p/p=2/old2.json").exitCode()).isEqualTo(HaltingS3.EXIT_CODE);
        assertEverySink((sink, rows) -> assertThat(rows).as(sink.name()).containsAll(sink.after()));

        assertThat(run("never").succeeded()).contains("cut off after its commit");
        assertEverySink((sink, rows) -> assertThat(rows).as(sink.name()).isEqualTo(sink.after()));
        assertThat(account.bucket().keys("")).noneMatch(key -> key.matches(".*/staging/.+"));
    }

    @Test
    void ofTwoRunsRacingOnS3OneCommits() {
        Configuration hadoop = new SparkOnS3(account.s3Endpoint()).hadoopConfiguration();
        Folder folder =
                Folder.at(hadoop, new org.apache.hadoop.fs.Path(account.bucket().uri() + "/out"));
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int race = 0; race < 4; race++) {
            List<Supplier<String>> runs = Stream.of("a" + race, "b" + race)
                    .map(row -> stage(folder, row))
                    .toList();
            List<CompletableFuture<String>> started = runs.stream()
                    .map(run -> CompletableFuture.supplyAsync(run, threads))
                    .toList();
            List<String> outcomes =
                    started.stream().map(CompletableFuture::join).toList();

            List<String> published = account.bucket().lines("out/");
            assertThat(published).hasSize(1);
            assertThat(outcomes)
                    .satisfiesExactlyInAnyOrder(
                            winner -> assertThat(winner).isEqualTo(published.getFirst()),
                            loser -> assertThat(loser).contains("Another run took sink 'out'"));
        }
        threads.shutdown();
    }

    /** Stages one row, and gives the commit, which ends with that row or with its failure. */
    private Supplier<String> stage(Folder folder, String row) {
        Publication run = Publication.begin(List.of(new Target("out", Position.NONE, folder, SinkMode.OVERWRITE)));
        Folder staging = run.staging("out");
        account.bucket().put(staging.child(row).path().toUri().getPath().substring(1), row);
        return () -> {
            try {
                run.commit(row, Map.of("out", new Staged(staging, Map.of(row, row), 1)));
                return row;
            } catch (RuntimeException e) {
                return run.abandon(e).getMessage();
            }
        };
    }

    private Build run(String haltAt) throws Exception {
        return new SparkOnS3(account.s3Endpoint())
                .withTestClasses(Map.of("hadoop.fs.s3.impl", HaltingS3.class.getName()), Map.of("HALT_AT", haltAt))
                .submit(
                        project.path("target/publishing-1.0-glue.jar"),
                        "--s3",
                        account.bucket().uri(),
                        "--disk",
                        project.path("lake").toString());
    }

    private void assertEverySink(BiConsumer<Sink, List<String>> check) throws IOException {
        for (Sink sink : SINKS) {
            check.accept(sink, values(account.bucket().lines(sink.name() + "/")));
            check.accept(sink, values(project.dataLines("lake/" + sink.name())));
        }
    }

    private static List<String> values(List<String> lines) {
        return lines.stream()
                .map(line -> line.replaceAll(".*((old|new)\\d).*", "$1"))
                .sorted()
                .toList();
    }
}
