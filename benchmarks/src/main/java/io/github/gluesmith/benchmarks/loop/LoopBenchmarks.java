package io.github.gluesmith.benchmarks.loop;

import io.github.gluesmith.benchmarks.Project;
import io.github.gluesmith.benchmarks.Turns;
import io.github.gluesmith.benchmarks.Turns.Timed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Prints a Markdown table of each local goal's time, as a whole process, beside what it is measured against. */
public final class LoopBenchmarks {

    private static final int SMALL_ROWS = 1_000;
    private static final int ROWS_IN_490_MB = 10_000_000;
    private static final int RERUNS = 200;
    private static final String INIT = "io.github.gluesmith:glue-maven-plugin:" + Project.VERSION + ":init";

    /** What a goal is set beside. */
    private record Peer(String name, Timed work) {}

    private final Pattern wanted;
    private final int rounds;
    private final Project small;
    private final Peer pySpark;
    private final Peer bareMaven;

    private LoopBenchmarks(Pattern wanted, int rounds, Project small) {
        this.wanted = wanted;
        this.rounds = rounds;
        this.small = small;
        this.pySpark = new Peer("PySpark", () -> small.run("python3", "peer.py", Towns.SAMPLE, "out"));
        this.bareMaven = new Peer("`mvn validate`", () -> small.build("validate"));
    }

    /** Takes a regular expression that picks rows by name, and the number of rounds. Both may be left out. */
    public static void main(String[] args) throws IOException {
        Project small = Towns.project("small", SMALL_ROWS);
        small.download("glue:describe", "glue:run", "glue:bundle");
        LoopBenchmarks benchmarks = new LoopBenchmarks(
                Pattern.compile(args.length > 0 ? args[0] : ""),
                args.length > 1 ? Integer.parseInt(args[1]) : 3,
                small);

        System.out.println("| Work | Seconds | Beside | Seconds | Ratio |\n|---|--:|---|--:|--:|");
        benchmarks.run();
        benchmarks.validate();
        benchmarks.test();
        benchmarks.otherGoals();
        benchmarks.largeSample();
        benchmarks.watch();
    }

    private void run() throws IOException {
        Timed run = () -> small.build("glue:run");
        compare("`glue:run`", run, pySpark);
        compare(
                "the first `glue:run`, with no cache",
                () -> small.delete("cache").build("glue:run", "-Dglue.cacheDirectory=cache", "-Dglue.warmUp=false"),
                pySpark);
        compare(
                "`glue:run` with its report",
                run,
                new Peer("without", () -> small.build("glue:run", "-Dglue.report=false")));
        compare("`spark-submit` of the bundle", () -> submit(small), pySpark);
    }

    private void validate() throws IOException {
        compare("`glue:validate` after an edit", () -> Towns.edit(small).build("glue:validate"), pySpark);
        small.build("glue:validate");
        compare("`glue:validate` with nothing changed", () -> small.build("glue:validate"), bareMaven);

        Project wrong = Towns.project("wrong", SMALL_ROWS);
        wrong.write(Towns.JOB, wrong.read(Towns.JOB).replace("source_column", "source_colum"));
        compare("`glue:validate` of a misspelt argument", () -> wrong.fail("Did you mean", "glue:validate"), bareMaven);

        Project one = Towns.withLongJobs(Towns.project("one-job", SMALL_ROWS), 1);
        Project many = Towns.withLongJobs(Towns.project("many-jobs", SMALL_ROWS), 50);
        compare(
                "`glue:validate` of 50 jobs of 20 steps",
                () -> many.delete("target").build("glue:validate"),
                new Peer("one job", () -> one.delete("target").build("glue:validate")));
    }

    private void test() throws IOException {
        Project one = Towns.withCases(Towns.project("one-case", SMALL_ROWS), 1);
        Project many = Towns.withCases(Towns.project("many-cases", SMALL_ROWS), 50);
        compare("`glue:test` of one case", () -> one.build("glue:test"), pySpark);
        compare(
                "`glue:test` of 50 cases",
                () -> many.build("glue:test"),
                new Peer("one case", () -> one.build("glue:test")));
    }

    private void otherGoals() throws IOException {
        compare("`glue:describe`", () -> small.build("glue:describe"), bareMaven);
        compare("`glue:bundle` of a job that has passed", () -> small.build("glue:bundle"), bareMaven);
        compare("`glue:init`", () -> Project.empty("starter").build(INIT), bareMaven);
        String data = "-Dglue.data=" + small.path(Towns.SAMPLE);
        compare("`glue:init` from a CSV", () -> Project.empty("starter").build(INIT, data), pySpark);
    }

    /** One round is enough for runs that take half a minute. */
    private void largeSample() throws IOException {
        if (!wanted.matcher("490 MB").find()) {
            return;
        }
        Project large = Towns.project("large", ROWS_IN_490_MB);
        large.build("glue:bundle");
        Peer submit = new Peer("`spark-submit`", () -> submit(large));
        print("`glue:run` on a CSV of 490 MB", () -> large.build("glue:run"), submit, 1);
        String data = "-Dglue.data=" + large.path(Towns.SAMPLE);
        print("`glue:init` from a CSV of 490 MB", () -> Project.empty("starter").build(INIT, data), pySpark, 1);
    }

    private void watch() throws IOException {
        if (!wanted.matcher("`glue:watch`").find()) {
            return;
        }
        try (Watch watch = new Watch(small)) {
            Timed savedJob = () -> {
                Towns.edit(small);
                return watch.awaitResult();
            };
            Timed savedSample = () -> {
                small.write(Towns.SAMPLE, small.read(Towns.SAMPLE) + "0,Another,State 0,1\n");
                return watch.awaitResult();
            };
            print("`glue:watch`: a saved job", savedJob, pySpark, rounds);
            print("`glue:watch`: a saved sample", savedSample, pySpark, rounds);
            List<Long> megabytes = new ArrayList<>();
            for (int rerun = 1; rerun <= RERUNS; rerun++) {
                savedJob.seconds();
                if (rerun % 50 == 0) {
                    megabytes.add(watch.liveMegabytes());
                }
            }
            System.out.println("\nLive MB of `glue:watch` after each 50 reruns: " + megabytes);
        }
    }

    private static double submit(Project project) throws IOException {
        return project.delete("out")
                .run(
                        "spark-submit",
                        "--driver-memory",
                        "4g",
                        Project.BUNDLE,
                        "--input",
                        Towns.SAMPLE,
                        "--output",
                        "out");
    }

    private void compare(String name, Timed ours, Peer peer) throws IOException {
        if (wanted.matcher(name).find()) {
            print(name, ours, peer, rounds);
        }
    }

    private static void print(String name, Timed ours, Peer peer, int rounds) throws IOException {
        Turns turns = Turns.of(ours, peer.work(), rounds, 0);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %s | %.2f | %.2f |%n",
                name,
                turns.ours(),
                peer.name(),
                turns.other(),
                turns.ratio());
    }
}
