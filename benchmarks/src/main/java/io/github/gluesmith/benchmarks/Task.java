package io.github.gluesmith.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.run.JobMain;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The input and output of one timed run. */
final class Task {

    /** The system property that asks a run to write a checksum of its output into the file that it names. */
    static final String PROOF = "benchmark.proof";

    private final SparkSession spark;
    private final String format;
    private final String schema;
    private final String in;
    private final String out;
    private final Map<String, Dataset<Row>> outputs = new TreeMap<>();

    Task(SparkSession spark, String format, String schema, String in, String out) {
        this.spark = spark;
        this.format = format;
        this.schema = schema;
        this.in = in;
        this.out = out;
    }

    /** Spark loads its SQL parser, planner and code generator on the first query, whatever that is. */
    void finishStartUp() {
        spark.sql("SELECT id + 1 FROM range(1)")
                .write()
                .format("noop")
                .mode("overwrite")
                .save();
    }

    /** The input through Spark's own reader. */
    Dataset<Row> read() {
        return spark.read().format(format).option("header", true).schema(schema).load(in);
    }

    /** The input as a job's source reads it. */
    Dataset<Row> readAsSource(Map<String, ?> options) {
        Format reader = requireNonNull(Format.all().get(format));
        return reader.read(
                        spark,
                        SourceFiles.list(spark.sparkContext().hadoopConfiguration(), in),
                        Optional.of(StructType.fromDDL(schema)),
                        Arguments.bind(format, reader.readOptions(), ValueType.MAPPING.read(Node.of(options))))
                .rows()
                .visible();
    }

    void discard(Dataset<Row> rows) {
        rows.write().format("noop").mode("overwrite").save();
        outputs.put("discarded", rows);
    }

    void write(Dataset<Row> rows, String sink) {
        rows.write().parquet(Path.of(out, sink).toString());
    }

    void runJob(String job) {
        try {
            JobMain.main(new String[] {
                "--gluesmith-job", job, "--in", in, "--out", out, "--format", format, "--schema", schema
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes each output's name, row count and sum of row hashes, if that is asked for. */
    void keepProof() throws IOException {
        String file = System.getProperty(PROOF);
        if (file == null) {
            return;
        }
        try (Stream<Path> sinks = Files.list(Files.createDirectories(Path.of(out)))) {
            sinks.forEach(sink ->
                    outputs.put(sink.getFileName().toString(), spark.read().parquet(sink.toString())));
        }
        Files.writeString(
                Path.of(file),
                outputs.entrySet().stream()
                        .map(output -> output.getKey()
                                + output.getValue()
                                        .selectExpr("count(*)", "sum(shiftright(xxhash64(*), 32))")
                                        .first())
                        .collect(joining(" ")));
    }
}
