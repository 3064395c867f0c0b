package io.github.gluesmith.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.StandInRuns;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import io.github.gluesmith.plugin.aws.Pause;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Prints how long each AWS goal takes as a whole build. It runs only on request: -Dit.test=DeploySpeed. */
class DeploySpeed {
    private static final Duration LATENCY = Duration.ofMillis(50);
    private static final int ROUNDS = 3;
    private static final int MANY = 50;
    private static final String BARE = "validate";
    private static final String MORE_WORKERS = "-Dglue.defaults.workers=3";
    private static final String JOB = """
            sources:
              raw: {format: csv, path: "s3://lake/raw/", schema: "id STRING, city STRING", incremental: true}
            steps:
              flagged: {transform: FlagDuplicatesInColumn, input: raw, source_column: city, target_column: again}
            sinks:
              out: {input: flagged, format: parquet, path: "s3://lake/out-%d/", mode: append}
            glue: {schedule: "cron(0 3 * * ? *)"}
            """;

    private record Case(String what, int jobs) {}

    private record Sample(double seconds, int calls) {}

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private final Map<Case, List<Sample>> samples = new LinkedHashMap<>();

    @Test
    void measure() throws Exception {
        account.standIn().beforeEachCall(call -> Pause.of(LATENCY));
        Jobs one = new Jobs(1);
        Jobs many = new Jobs(MANY);
        one.project.mvn("glue:validate", MORE_WORKERS).succeeded();
        TestProject withTable = projectWithTable();

        for (int round = 0; round < ROUNDS; round++) {
            one.deployAnew();
            one.time("deploy, one setting changed", "Update job", "glue:deploy", MORE_WORKERS);
            one.time("rollback", "Rolled back", "glue:rollback");
            timeRuns(one);
            one.time("state", "No state", "glue:state");
            time(
                    new Case("pull-schema", 1),
                    withTable.delete("raw.json"),
                    "Wrote raw.json",
                    List.of("glue:pull-schema"));
            one.destroy();
            many.deployAnew();
            many.destroy();
        }

        System.out.println(table());
    }

    /** The test plays Glue's worker, whose own time is none. */
    private void timeRuns(Jobs module) throws Exception {
        StandInRuns runs = account.standIn().runs();
        runs.workWith(run -> {
            run.output("done");
            run.succeed();
        });
        module.time("start, of a run that ends at once", "ended as SUCCEEDED", "glue:start");
        runs.all().getFirst().succeedLongAgo();
        module.time("follow, of an earlier run", "out | done", "glue:follow");
        runs.workWith(run -> {});
        account.glue().startJobRun(start -> start.jobName(module.prefix + "job0"));
        module.time("stop", "ended as STOPPED", "glue:stop");
    }

    private TestProject projectWithTable() throws IOException {
        TestDatabase database = account.newDatabase();
        database.crawl("raw", "s3://lake/raw/", List.of("id int"), List.of());
        return project("speed-table").write("src/main/glue/copy.yaml", """
                sources: {raw: {table: %s.raw, schema_file: raw.json}}
                sinks: {out: {input: raw, format: parquet, path: "s3://lake/out/"}}
                """.formatted(database.name()));
    }

    /** With Maven's own JVM options, and not the tests'. */
    private TestProject project(String name) throws IOException {
        return account.project(name, "").env("MAVEN_OPTS", null);
    }

    private void time(Case timed, TestProject project, String sign, List<String> arguments) throws Exception {
        account.standIn().takeCalls();
        long start = System.nanoTime();
        Build build = project.mvn(arguments.toArray(String[]::new));
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(build.succeeded()).contains(sign);
        samples.computeIfAbsent(timed, key -> new ArrayList<>())
                .add(new Sample(seconds, account.standIn().takeCalls().size()));
    }

    private String table() {
        String head = """
                Medians of %d whole builds whose sources have been validated before, with %d ms added to each AWS call.

                | Goal | Jobs | Seconds | `mvn validate` | AWS calls |
                |---|--:|--:|--:|--:|
                """.formatted(ROUNDS, LATENCY.toMillis());
        return samples.keySet().stream()
                .filter(timed -> !timed.what().equals(BARE))
                .map(timed -> String.format(
                        Locale.ROOT,
                        "| %s | %d | %.1f | %.1f | %d |",
                        timed.what(),
                        timed.jobs(),
                        median(timed).seconds(),
                        median(new Case(BARE, timed.jobs())).seconds(),
                        median(timed).calls()))
                .collect(joining("\n", head, "\n"));
    }

    private Sample median(Case timed) {
        return samples.get(timed).stream()
                .sorted(Comparator.comparingDouble(Sample::seconds))
                .toList()
                .get(ROUNDS / 2);
    }

    /** A project of so many jobs, each with a schedule. Each round has job names and a folder in S3 of its own. */
    private final class Jobs {
        private final int jobs;
        private final TestProject project;
        private String prefix = "";

        Jobs(int jobs) throws Exception {
            this.jobs = jobs;
            this.project = project("speed-" + jobs);
            for (int job = 0; job < jobs; job++) {
                project.write("src/main/glue/job" + job + ".yaml", JOB.formatted(job));
            }
            // Fetches the SDK, and fills the caches.
            project.mvn("glue:plan").succeeded();
        }

        void deployAnew() throws Exception {
            prefix = UUID.randomUUID() + "-";
            time(BARE, "BUILD SUCCESS", "validate");
            time("plan", "to create", "glue:plan");
            time("first deploy", "Create job", "glue:deploy");
            time("unchanged deploy", "No change to job", "glue:deploy");
            time("upload", "Upload s3://", "glue:upload", "-Dglue.bucket=" + folder() + "/upload");
        }

        void destroy() throws Exception {
            String all = IntStream.range(0, jobs).mapToObj(job -> "job" + job).collect(joining(","));
            time("destroy", "Remove job", "glue:destroy", "-Dglue.job=" + all);
        }

        void time(String what, String sign, String... goal) throws Exception {
            List<String> arguments =
                    new ArrayList<>(List.of("-Dglue.namePrefix=" + prefix, "-Dglue.bucket=" + folder()));
            arguments.addAll(List.of(goal));
            DeploySpeed.this.time(new Case(what, jobs), project, sign, arguments);
        }

        private String folder() {
            return account.bucket().uri() + "/" + prefix;
        }
    }
}
