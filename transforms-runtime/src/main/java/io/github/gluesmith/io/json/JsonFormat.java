package io.github.gluesmith.io.json;

import static org.apache.spark.sql.functions.struct;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.FileHeads;
import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.io.text.TextSource;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.json.ChoiceEncoder;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.json.ValueReaders;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.values.ExactOptions;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** JSON, read as lines, arrays or pretty-printed objects and written as JSON Lines. */
@AutoService(Format.class)
public final class JsonFormat implements Format {

    private static final Argument<Boolean> MULTI_LINE = Argument.optional(
            "multiLine",
            ValueType.BOOLEAN,
            "Whether a record may span lines. By default the first records of each file tell.");

    private static final Argument<String> COMPRESSION = FormatOptions.compression("none", "gzip", "bzip2");

    @Override
    public String name() {
        return "json";
    }

    @Override
    public List<Argument<?>> readOptions() {
        return FormatOptions.forText(MULTI_LINE);
    }

    @Override
    public List<Argument<?>> writeOptions() {
        return List.of(COMPRESSION);
    }

    @Override
    public Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options) {
        schema.ifPresent(declared -> {
            Columns.requireTypes(declared, "JSON", ValueReaders::canRead, "Read it as a STRING.");
            Partitions.requireTypes(declared, files);
        });
        TextFiles text = TextFiles.of(spark, options);
        TextSource source = new TextSource(spark, text, FileHeads.read(files, file -> {
            JsonLayout layout = new JsonLayout(
                    JsonLayout.isByLine(text, Split.whole(file), options.find(MULTI_LINE)), Spellings.of(options));
            if (schema.isPresent() && !options.get(FormatOptions.ALLOW_MISSING_COLUMNS)) {
                Split split = Split.whole(file);
                text.read(split, reader -> {
                    KeyValidator.validate(schema.get(), file, layout.texts(reader, split));
                    return split;
                });
            }
            return Optional.of(layout);
        }));
        StructType columns = schema.orElseGet(() -> Inference.schema(source));
        if (columns.fields().length == 0) {
            throw source.scan(columns)
                    .rejects()
                    .flatMap(Rejects::example)
                    .map(bad -> new ProblemException(
                            "Cannot find any valid record in " + bad.file() + ". " + Json.removeValues(bad.reason())))
                    .orElseGet(() -> Columns.unknown(files));
        }
        return source.scan(Partitions.addTo(columns, files));
    }

    @Override
    public Map<String, String> writerOptions(StructType schema, Arguments options) {
        Columns.requireTypes(
                schema,
                "JSON",
                type -> type instanceof NullType || ValueReaders.canRead(type),
                "Cast it to a STRING first.");
        Map<String, String> writer = new TreeMap<>(ExactOptions.inUtc(ExactOptions.JSON));
        writer.put("compression", options.get(COMPRESSION));
        return writer;
    }

    @Override
    public DataFrameWriter<Row> createWriter(Dataset<Row> rows, StructType schema) {
        if (Columns.parts(schema).noneMatch(Choices::isChoice)) {
            return Format.super.createWriter(rows, schema);
        }
        // Spark's JSON writer gives a column one type, so the lines are encoded here and written as text.
        String line = Rows.HIDDEN + "json";
        Column record =
                struct(Stream.of(schema.fieldNames()).map(ColumnPath::column).toArray(Column[]::new));
        return rows.withColumn(line, ChoiceEncoder.encode(record, schema))
                .drop(schema.fieldNames())
                .write()
                .format("text");
    }
}
