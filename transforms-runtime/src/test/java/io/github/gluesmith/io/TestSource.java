package io.github.gluesmith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A folder of files to read as a source. */
public final class TestSource {

    private final Format format;
    private final Path folder;
    private final Map<String, Object> options = new HashMap<>();
    private Optional<StructType> schema = Optional.empty();
    private SparkSession spark = TestSpark.session();

    public TestSource(String format, Path folder) {
        this.format = Format.all().get(format);
        this.folder = folder;
    }

    public TestSource file(String name, String text) {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public TestSource file(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes {@code rows} below the folder, as a sink with this source's options would. */
    public TestSource write(String name, Dataset<Row> rows, String... partitionBy) {
        Arguments given = arguments(format.writeOptions());
        StructType inFiles = rows.drop(partitionBy).schema();
        format.createWriter(format.refusingLosses(rows, inFiles, given), inFiles)
                .options(format.writerOptions(inFiles, given))
                .partitionBy(partitionBy)
                .mode(SaveMode.Append)
                .save(folder.resolve(name).toString());
        return this;
    }

    public TestSource option(String name, Object value) {
        options.put(name, value);
        return this;
    }

    public TestSource schema(String ddl) {
        return schema(StructType.fromDDL(ddl));
    }

    public TestSource schema(StructType declared) {
        schema = Optional.of(declared);
        return this;
    }

    public TestSource smallSplits() {
        spark = TestSpark.fresh();
        spark.conf().set("spark.sql.files.maxPartitionBytes", "64k");
        return this;
    }

    public Format.Scan scan() {
        SourceFiles files = SourceFiles.list(spark.sparkContext().hadoopConfiguration(), folder);
        return format.read(spark, files, schema, arguments(format.readOptions()));
    }

    /** The good rows in order of position. */
    public List<Row> rows() {
        return scan().rows()
                .change(data -> data.coalesce(1).sortWithinPartitions(Rows.POSITION))
                .visible()
                .collectAsList();
    }

    /** The good rows as JSON, with ' for ". */
    public List<String> json() {
        return rows().stream().map(row -> row.json().replace('"', '\'')).toList();
    }

    public Rejects rejects() {
        return scan().rejects().orElseThrow();
    }

    /** The message with which opening or reading fails. */
    public String failure() {
        Throwable thrown = catchThrowable(this::rows);
        assertThat(thrown).isNotNull();
        return ProblemException.behind(thrown)
                .orElseThrow(() -> new AssertionError(thrown))
                .getMessage();
    }

    private Arguments arguments(List<Argument<?>> declared) {
        return Arguments.bind("the source", declared, ValueType.MAPPING.read(Node.of(options)));
    }
}
