package io.github.gluesmith.io.csv;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.FileHeads;
import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.io.text.TextSource;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.convert.TextCasts;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.rows.json.ChoiceEncoder;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.rows.values.ExactOptions;
import io.github.gluesmith.rows.values.InternalValues;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** CSV, read as spreadsheets and databases save it and written as RFC 4180 says. */
@AutoService(Format.class)
public final class CsvFormat implements Format {

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<Argument<?>> readOptions() {
        return FormatOptions.forText(
                CsvOptions.SEPARATOR,
                CsvOptions.QUOTE,
                CsvOptions.ESCAPER,
                CsvOptions.WITH_HEADER,
                CsvOptions.MULTI_LINE,
                CsvOptions.SKIP_LINES,
                CsvOptions.TRIM,
                CsvOptions.KEEP_EMPTY_ROWS,
                CsvOptions.NULL_VALUE);
    }

    @Override
    public List<Argument<?>> writeOptions() {
        return List.of(
                CsvOptions.SEPARATOR,
                CsvOptions.QUOTE,
                CsvOptions.ESCAPER,
                CsvOptions.WITH_HEADER,
                CsvOptions.WRITE_HEADER,
                CsvOptions.NULL_VALUE,
                FormatOptions.ENCODING,
                CsvOptions.COMPRESSION);
    }

    @Override
    public Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options) {
        schema.ifPresent(declared -> {
            Columns.requireTypes(declared, "CSV", InternalValues::isSpelt, "Read it as a STRING.");
            Partitions.requireTypes(declared, files);
        });
        TextFiles text = TextFiles.of(spark, options);
        Map<SourceFile, CsvLayout> layouts = FileHeads.read(
                files, file -> text.read(Split.whole(file), head -> CsvHead.read(head, file, schema, options)));
        if (layouts.isEmpty() && schema.isEmpty()) {
            throw Columns.unknown(files);
        }
        StructType columns = schema.orElseGet(() -> Columns.distinct(layouts.values().stream()
                .map(CsvLayout::columns)
                .distinct()
                .flatMap(List::stream)
                .map(Columns::text)));
        if (schema.isEmpty() && columns.fields().length > Names.MOST) {
            throw new ProblemException("The headers of the files have more than the limit of " + Names.MOST
                    + " different columns. List the columns to read in 'schema'.");
        }
        if (!options.get(FormatOptions.ALLOW_MISSING_COLUMNS)) {
            if (schema.isPresent()) {
                HeaderValidator.requireDeclaredColumns(columns, layouts);
            } else {
                HeaderValidator.requireSameColumns(columns, layouts);
            }
        }
        return new TextSource(spark, text, layouts).scan(Partitions.addTo(columns, files));
    }

    @Override
    public Map<String, String> writerOptions(StructType schema, Arguments options) {
        StructType withoutChoices = new StructType(Stream.of(schema.fields())
                .filter(field -> !Choices.isChoice(field.dataType()))
                .toArray(StructField[]::new));
        Columns.requireTypes(
                withoutChoices,
                "CSV",
                InternalValues::isSpelt,
                "Turn it into a STRING first, or write JSON or Parquet.");
        Dialect dialect = CsvOptions.dialect(options);
        Character quote = dialect.quote();
        if (quote == null) {
            throw new ProblemException(
                    options.position(CsvOptions.QUOTE),
                    "Cannot write CSV without quotes, as a separator in a value would break its row. Remove 'quoteChar'.");
        }
        Charset encoding = options.get(FormatOptions.ENCODING);
        if (!encoding.name().startsWith("UTF-")) {
            throw new ProblemException(
                    options.position(FormatOptions.ENCODING),
                    "Cannot write " + encoding
                            + ", as the characters that it lacks would become '?'. Use UTF-8 or UTF-16.");
        }
        Map<String, String> writer = new TreeMap<>(ExactOptions.inUtc(ExactOptions.TIMES));
        writer.put("sep", String.valueOf(dialect.separator()));
        writer.put("quote", quote.toString());
        writer.put(
                "escape", Objects.requireNonNullElse(dialect.escaper(), quote).toString());
        writer.put("emptyValue", quote.toString().repeat(2));
        writer.put(
                "header",
                options.find(CsvOptions.WRITE_HEADER)
                        .orElse(options.get(CsvOptions.WITH_HEADER))
                        .toString());
        writer.put("ignoreLeadingWhiteSpace", "false");
        writer.put("ignoreTrailingWhiteSpace", "false");
        writer.put("lineSep", "\n");
        writer.put("encoding", encoding.name());
        writer.put("compression", options.get(CsvOptions.COMPRESSION));
        // In a file of one column an empty cell would be an empty line, which Spark doesn't write.
        String emptyCell = schema.fields().length == 1 ? quote.toString().repeat(2) : "";
        writer.put(
                "nullValue",
                options.find(CsvOptions.NULL_VALUE)
                        .filter(text -> !text.isEmpty())
                        .orElse(emptyCell));
        return writer;
    }

    @Override
    public Dataset<Row> refusingLosses(Dataset<Row> rows, StructType schema, Arguments options) {
        StructField first = schema.fields()[0];
        if (schema.fields().length > 1
                || !(first.dataType() instanceof StringType || Choices.isChoice(first.dataType()))
                || options.find(CsvOptions.NULL_VALUE).isPresent()) {
            return rows;
        }
        return Udfs.refusing(
                rows,
                ColumnPath.column(first.name()).isNull(),
                "Cannot write '" + first.name()
                        + "' as CSV: it holds a null, which a file of one column cannot tell from "
                        + "an empty text. Filter those rows out, or set 'nullValue', to \"\" if they may be the same.");
    }

    @Override
    public DataFrameWriter<Row> createWriter(Dataset<Row> rows, StructType schema) {
        Dataset<Row> encoded = TextCasts.formatSmallDecimals(rows, schema);
        for (StructField field : schema.fields()) {
            if (field.dataType() instanceof StructType type && Choices.isChoice(type)) {
                encoded = encoded.withColumn(field.name(), ChoiceEncoder.encode(ColumnPath.column(field.name()), type));
            }
        }
        return Format.super.createWriter(encoded, schema);
    }
}
