package io.github.gluesmith.benchmarks.transforms;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.benchmarks.Benchmarks;
import io.github.gluesmith.benchmarks.Project;
import io.github.gluesmith.benchmarks.Turns;
import io.github.gluesmith.benchmarks.Turns.Timed;
import io.github.gluesmith.run.JobMain;
import io.github.gluesmith.run.pipeline.JobSession;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.Frames;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Prints a Markdown table of each transform's time on each input through the Java API, a bundle and Maven. The first two
 * take turns with hand-written Spark in this JVM, whose class path starts with the bundle that {@link PairJob} made.
 */
public final class TransformBenchmarks {

    private static final int FEWEST_ROUNDS = 3;
    private static final double FEWEST_SECONDS = 2;
    private static final Path OUTPUT = Path.of("output").toAbsolutePath();

    /** The ways in which users call a transform. */
    private enum Through {
        API,
        BUNDLE,
        MAVEN
    }

    private interface Work {
        void run() throws IOException;
    }

    private final SparkSession spark;
    private final Pair pair;

    private TransformBenchmarks(SparkSession spark, Pair pair) {
        this.spark = spark;
        this.pair = pair;
    }

    /** Takes a regular expression that picks transforms by name, and one for API, BUNDLE and MAVEN. Both may be left out. */
    public static void main(String[] args) throws IOException {
        Pattern wanted = Pattern.compile(args.length > 0 ? args[0] : "");
        Pattern ways = Pattern.compile(args.length > 1 ? args[1] : "");
        List<Through> columns = Stream.of(Through.values())
                .filter(way -> ways.matcher(way.name()).find())
                .toList();
        PrintStream table = System.out;
        // A job prints its summary.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        // Hand-written code gets the settings that a job pins, which the first job would bring about anyway.
        try (SparkSession spark = JobSession.pin(Benchmarks.quietSession())) {
            // Whichever came first would otherwise be timed while Spark's own code is being compiled.
            new TransformBenchmarks(spark, Pair.all().get(0)).row(List.of(Through.API, Through.BUNDLE));
            table.println(columns.stream()
                    .map(way -> way + ", small | " + way + ", large")
                    .collect(joining(" | ", "| Transform | ", " |\n|---" + "|--:|--:".repeat(columns.size()) + "|")));
            for (Pair pair : Pair.all()) {
                if (wanted.matcher(pair.name()).find()) {
                    table.println(new TransformBenchmarks(spark, pair).row(columns));
                }
            }
        }
    }

    private String row(List<Through> columns) throws IOException {
        StringJoiner row = new StringJoiner(" | ", "| ", " |").add(pair.name());
        for (Through way : columns) {
            for (Input input : Input.values()) {
                row.add(
                        switch (way) {
                            case API -> throughApi(input);
                            case BUNDLE -> throughBundle(input);
                            case MAVEN -> throughMaven(input);
                        });
            }
        }
        return row.toString();
    }

    /** The result is discarded, so that little but the transform is timed. */
    private String throughApi(Input input) throws IOException {
        Dataset<Row> data = input.read(spark);
        if (input == Input.SMALL) {
            requireAsByHand(outputs(pair.ours().apply(DynamicFrame.fromDF(data))), input);
        }
        Work ours = () -> {
            // Writes first and audits then, as a job does. toDF() has to audit first, which can be one more pass.
            Frames result = pair.ours().apply(DynamicFrame.fromDF(data));
            for (Dataset<Row> output : outputs(result)) {
                discard(output);
                result.errorTrail().noteFullyRead(output);
            }
            result.errorTrail().assertWithinThresholds();
        };
        return compare(ours, () -> pair.byHand().apply(data).forEach(TransformBenchmarks::discard));
    }

    /** Both sides list, read and write Parquet. The job also reads and checks its file, and publishes. */
    private String throughBundle(Input input) throws IOException {
        PairJob job = pair.job().filter(any -> !any.callsAws()).orElse(null);
        if (job == null) {
            return "";
        }
        Work ours = () -> JobMain.main(
                new String[] {"--gluesmith-job", job.name(), "--in", input.folder(), "--out", OUTPUT.toString()});
        if (input == Input.SMALL) {
            timed(ours).seconds();
            requireAsByHand(
                    job.sinks().stream()
                            .map(sink ->
                                    spark.read().parquet(OUTPUT.resolve(sink).toString()))
                            .toList(),
                    input);
        }
        return compare(
                ours,
                () -> pair.byHand()
                        .apply(input.read(spark))
                        .forEach(rows -> rows.write().parquet(OUTPUT + "/" + UUID.randomUUID())));
    }

    /** One whole {@code mvn glue:run}. */
    private String throughMaven(Input input) throws IOException {
        if (pair.job().isEmpty()) {
            return "";
        }
        Project project = Project.existing(input.project());
        double seconds =
                project.build("glue:run", "-Dglue.job=" + pair.job().get().name());
        return String.format(Locale.ROOT, "%.1f", seconds);
    }

    private void requireAsByHand(List<Dataset<Row>> ours, Input input) {
        if (pair.comparable() && !contents(ours).equals(contents(pair.byHand().apply(input.read(spark))))) {
            throw new IllegalStateException("The outputs of " + pair.name() + " differ");
        }
    }

    private static String compare(Work ours, Work byHand) throws IOException {
        Turns turns = Turns.of(timed(ours), timed(byHand), FEWEST_ROUNDS, FEWEST_SECONDS);
        return String.format(Locale.ROOT, "%.0f (%.2f)", turns.ours() * 1000, turns.ratio());
    }

    private static Timed timed(Work work) {
        return () -> {
            FileUtils.deleteDirectory(OUTPUT.toFile());
            long start = System.nanoTime();
            work.run();
            return (System.nanoTime() - start) / 1e9;
        };
    }

    private static List<Dataset<Row>> outputs(Frames result) {
        return (result instanceof DynamicFrameCollection many ? many.values() : List.of((DynamicFrame) result))
                .stream().map(frame -> frame.rows().visible()).toList();
    }

    private static List<List<String>> contents(List<Dataset<Row>> outputs) {
        return outputs.stream()
                .map(output -> output.toJSON().collectAsList().stream().sorted().toList())
                .toList();
    }

    private static void discard(Dataset<Row> rows) {
        rows.write().format("noop").mode("overwrite").save();
    }
}
