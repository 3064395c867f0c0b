package io.github.gluesmith.run.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.run.TestJobs;
import io.github.gluesmith.run.differential.RandomJob.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares seeded random jobs with a plain-Java model. {@code -Ddifferential.seeds=FIRST-LAST} runs other seeds. */
class DifferentialTest {

    private static final int JOBS_PER_SEED = 4;

    private record Sink(String directory, String format, Frame frame) {}

    static LongStream listSeeds() {
        String[] range = System.getProperty("differential.seeds", "1-20").split("-", 2);
        return LongStream.rangeClosed(Long.parseLong(range[0]), Long.parseLong(range[1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("listSeeds")
    void randomJobsGiveTheRowsOfTheModel(long seed, @TempDir Path directory) {
        // Random's first values are alike for neighbouring seeds.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        SparkSession stockSpark = TestSpark.fresh();
        stockSpark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
        stockSpark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
        ModelFiles files = new ModelFiles(new TestJobs(directory), stockSpark, random.nextBoolean());

        List<Frame> sources = new ArrayList<>();
        List<String> sourceLines = new ArrayList<>();
        for (String name : List.of("first", "second")) {
            String format = pickFormat(files, random);
            Frame source = new Frame(name, createRows(files.getColumns(), 100L * sources.size(), random), true);
            files.writeSource(name, format, source.rows(), 1 + random.nextInt(8));
            sources.add(source);
            sourceLines.add("  %1$s: {format: %2$s, path: \"${data}/%1$s\", schema: \"%3$s\"}"
                    .formatted(name, format, files.getSchema()));
        }
        for (int job = 0; job < JOBS_PER_SEED; job++) {
            compareJob(files, sourceLines, new RandomJob(random, files.getColumns(), sources), "job" + job, random);
        }
    }

    private static void compareJob(
            ModelFiles files, List<String> sourceLines, RandomJob job, String name, Random random) {
        for (int remaining = 1 + random.nextInt(6);
                remaining > 0 || job.getSteps().isEmpty();
                remaining--) {
            job.addRandomStep();
        }
        List<String> lines = new ArrayList<>(List.of("sources:"));
        lines.addAll(sourceLines);
        lines.add("steps:");
        lines.addAll(job.getSteps());
        lines.add("sinks:");
        List<Sink> sinks = new ArrayList<>();
        for (int index = random.nextInt(3); index >= 0; index--) {
            Sink sink = new Sink(name + "_" + index, pickFormat(files, random), job.pickFrame());
            sinks.add(sink);
            lines.add("  %1$s: {input: %2$s, format: %3$s, path: \"${data}/%1$s\"}"
                    .formatted(sink.directory(), sink.frame().name(), sink.format()));
        }
        String yaml = String.join("\n", lines);

        assertThatCode(() -> files.jobs().run(yaml)).as("%s", yaml).doesNotThrowAnyException();

        // ORC's reader takes a batch of 0.0 and -0.0 for one repeated value.
        String negativeZero = yaml.contains("format: orc") ? "=0.0" : "=-0.0";
        for (Sink sink : sinks) {
            assertThat(formatRows(files.readSink(sink.directory(), sink.format()), negativeZero))
                    .as("%s of%n%s", sink.directory(), yaml)
                    .containsExactlyElementsOf(formatRows(sink.frame().rows(), negativeZero));
        }
    }

    private static List<Map<String, Object>> createRows(List<ModelColumn> columns, long firstId, Random random) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int count = 8 + random.nextInt(17); rows.size() < count; ) {
            Map<String, Object> row = new HashMap<>();
            columns.stream()
                    .skip(2)
                    .forEach(
                            column -> row.put(column.path(), random.nextInt(6) == 0 ? null : column.pickValue(random)));
            row.put("id", firstId + rows.size());
            row.put("tag", "t");
            rows.add(
                    !rows.isEmpty() && random.nextInt(8) == 0
                            ? new HashMap<>(rows.get(random.nextInt(rows.size())))
                            : row);
        }
        return rows;
    }

    private static String pickFormat(ModelFiles files, Random random) {
        return files.getFormats().get(random.nextInt(files.getFormats().size()));
    }

    private static List<String> formatRows(List<Map<String, Object>> rows, String negativeZero) {
        return rows.stream()
                .map(row -> new TreeMap<>(row)
                        .toString()
                        .replace("z".repeat(1100), "z x 1100")
                        .replace("=-0.0", negativeZero))
                .sorted()
                .toList();
    }
}
