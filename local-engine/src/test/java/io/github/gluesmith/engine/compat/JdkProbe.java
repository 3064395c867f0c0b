package io.github.gluesmith.engine.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs in a forked JVM, evaluates the SQL expressions in its arguments and some JDK calls, and stores the results. */
final class JdkProbe {

    static final String RESULTS_FILE = "results.properties";

    private JdkProbe() {}

    public static void main(String[] expressions) throws Exception {
        Properties results = new Properties();
        evaluateJdkCalls(results);
        if (expressions.length > 0) {
            evaluateSql(expressions, results);
        }
        try (Writer writer = Files.newBufferedWriter(Path.of(RESULTS_FILE))) {
            results.store(writer, null);
        }
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // append is one of the methods under test.
    private static void evaluateJdkCalls(Properties results) {
        Map<String, DoubleFunction<Object>> functions = Map.of(
                "toString", value -> Double.toString(value) + Float.toString((float) value),
                "append", value -> new StringBuilder("€").append(value).append((float) value),
                "concat", value -> value + " " + (float) value,
                "valueOf", value -> Double.isFinite(value) ? BigDecimal.valueOf(value) : "",
                "format",
                        value ->
                                String.format(Locale.US, "%1$f %1$.0f %1$.20f %1$e %1$.0e %1$.20e %1$g %1$.20g", value),
                "tanh", value -> Double.doubleToLongBits(Math.tanh(value)),
                "cbrt", value -> Double.doubleToLongBits(Math.cbrt(value)));
        double[] values = createValues();
        functions.forEach((name, function) -> {
            CRC32 checksum = new CRC32();
            for (double value : values) {
                checksum.update(function.apply(value).toString().getBytes(UTF_8));
            }
            results.put(name, Long.toHexString(checksum.getValue()));
        });
        results.put(
                "customAlias",
                ZoneId.of("EST", Map.of("EST", "Australia/Sydney")).getId());
    }

    private static double[] createValues() {
        Random random = new Random(1);
        DoubleStream.Builder values = DoubleStream.builder();
        DoubleStream.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE)
                .forEach(values);
        IntStream.range(-1074, 1024).forEach(exponent -> values.add(Math.scalb(1.0, exponent)));
        for (int i = 0; i < 10_000; i++) {
            values.add(Double.longBitsToDouble(random.nextLong()))
                    .add((double) (random.nextLong() >> random.nextInt(64)))
                    .add(random.nextInt(100_000) / 1000.0)
                    .add(random.nextFloat())
                    .add(Double.parseDouble(random.nextInt(100) + "E" + (random.nextInt(60) - 30)));
        }
        return values.build().toArray();
    }

    private static void evaluateSql(String[] expressions, Properties results) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.session.timeZone", "UTC")
                .getOrCreate();
        try {
            // The columns depend on id, so generated code evaluates the expressions and not the optimizer.
            Dataset<Row> input = spark.range(1)
                    .selectExpr(
                            "2e23d + id AS d",
                            "float(33554448 + id) AS f",
                            "timestamp_seconds(1726930800 + id) AS t",
                            "concat('caf\\u00e9 na\\u00efve', repeat(' ', int(id))) AS s");
            Row row = input.selectExpr(expressions).first();
            for (int i = 0; i < expressions.length; i++) {
                results.put(expressions[i], String.valueOf(row.get(i)));
            }
            input.selectExpr("d AS key", "d", "f").write().partitionBy("key").csv("output");
            try (var files = Files.walk(Path.of("output"))) {
                Path file = files.filter(path -> path.toString().endsWith(".csv"))
                        .findFirst()
                        .orElseThrow();
                results.put("partition", file.getParent().getFileName().toString());
                results.put("csv", Files.readString(file).strip());
            }
        } finally {
            spark.stop();
        }
    }
}
