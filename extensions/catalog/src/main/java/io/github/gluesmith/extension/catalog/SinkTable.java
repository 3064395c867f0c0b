package io.github.gluesmith.extension.catalog;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.HiveType;
import io.github.gluesmith.spec.table.Locations;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableName;
import io.github.gluesmith.spec.table.TableSchema;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;

/** The table through which Athena reads a sink's files as they are meant. What no table can show is refused. */
final class SinkTable {

    /** The CSV SerDe must have an escape character, and drops it from every value. Its default is the backslash. */
    static final String UNUSED_ESCAPE = "\u001b";

    private static final Pattern PLAIN_NAME = Pattern.compile("\\w{1,255}");
    private static final int LONGEST_TYPE = 131_072;

    private final Sink sink;
    private final SerDe serDe;

    SinkTable(Sink sink) {
        this.sink = sink;
        this.serDe = SerDe.forSink(sink.format().name())
                .orElseThrow(() -> new ProblemException(
                        "No table can show '" + sink.format().name() + "' files. Write Parquet, or remove 'table'."));
    }

    /** The table, whose location and columns are empty where they are not known. */
    CatalogTable define(TableName name, Optional<String> location, Optional<StructType> rows) {
        return new CatalogTable(
                name,
                Definitions.EXTERNAL,
                rows.map(this::schema).orElse(new TableSchema(List.of(), List.of())),
                location.map(Locations::spelling).orElse(""),
                serDe.inputFormat,
                serDe.library,
                properties(),
                0);
    }

    /** {@code rows}, which fail at a text that the table would cut or change. */
    Dataset<Row> guard(Dataset<Row> rows) {
        schema(rows.schema());
        properties();
        Dataset<Row> guarded = rows;
        for (StructField column : inFiles(rows.schema()).fields()) {
            if (serDe == SerDe.OPEN_CSV && column.dataType() instanceof StringType) {
                String message = "Column '" + column.name() + "' holds a line break or an ESC character, which "
                        + "Athena cannot read from CSV. Replace it in a step, or write Parquet or JSON.";
                guarded = Udfs.refusing(
                        guarded, ColumnPath.column(column.name()).rlike("[\r\n" + UNUSED_ESCAPE + "]"), message);
            }
        }
        return guarded;
    }

    private TableSchema schema(StructType rows) {
        Columns.requireNoChoice(rows, "A table");
        Columns.parts(rows)
                .flatMap(type -> type instanceof StructType struct ? Stream.of(struct.fieldNames()) : Stream.empty())
                .forEach(SinkTable::requirePlain);
        StructType inFiles = inFiles(rows);
        Predicate<DataType> misread = switch (serDe) {
            case ORC -> TimestampNTZType.class::isInstance;
            // Athena puts the keys of a map in lower case, and reads no time with a T but no zone.
            case OPENX_JSON ->
                type -> type instanceof MapType || type instanceof BinaryType || type instanceof TimestampNTZType;
            default -> type -> false;
        };
        Columns.requireTypes(
                inFiles, "A table of " + serDe.format + " files", misread.negate(), "Cast it, or write Parquet.");
        // The CSV SerDe fails at an empty number, and takes dates and times only as numbers.
        return new TableSchema(
                Arrays.stream(inFiles.fields())
                        .map(field -> serDe == SerDe.OPEN_CSV
                                ? new TableColumn(field.name(), HiveType.STRING.toString())
                                : column(field))
                        .toList(),
                keys(rows).stream().map(SinkTable::column).toList());
    }

    private List<StructField> keys(StructType rows) {
        return sink.partitionBy().stream()
                .map(path -> rows.apply(
                        path.resolve(rows, sink.input().toString()).names().get(0)))
                .distinct()
                .toList();
    }

    private StructType inFiles(StructType rows) {
        List<StructField> keys = keys(rows);
        return new StructType(Arrays.stream(rows.fields())
                .filter(field -> !keys.contains(field))
                .toArray(StructField[]::new));
    }

    private Map<String, String> properties() {
        Map<String, String> properties =
                new HashMap<>(Map.of("EXTERNAL", "TRUE", Definitions.CLASSIFICATION, serDe.format));
        if (serDe == SerDe.ORC) {
            properties.put("orc.column.index.access", "false");
        } else if (serDe == SerDe.OPEN_CSV) {
            Map<String, String> writer = sink.format().writerOptions(new StructType(), sink.options());
            String quote = writer.getOrDefault("quote", "");
            if (!quote.equals(writer.get("escape"))
                    || !"UTF-8".equals(writer.get("encoding"))
                    || !"".equals(writer.get("nullValue"))) {
                throw new ProblemException("Athena would misread CSV with 'escaper', 'nullValue' or an 'encoding' "
                        + "other than UTF-8. Remove the option, or 'table'.");
            }
            properties.put("separatorChar", writer.getOrDefault("sep", ""));
            properties.put("quoteChar", quote);
            properties.put("escapeChar", UNUSED_ESCAPE);
            properties.put(Definitions.HEADER_LINES, Boolean.parseBoolean(writer.get("header")) ? "1" : "0");
        }
        return properties;
    }

    private static TableColumn column(StructField field) {
        return HiveType.parse(Columns.relaxed(field.dataType()).catalogString())
                .map(HiveType::toString)
                .filter(type -> type.length() <= LONGEST_TYPE)
                .map(type -> new TableColumn(field.name(), type))
                .orElseThrow(() -> new ProblemException("Athena has no type for column '" + field.name()
                        + "', which is " + Hints.quote(field.dataType().sql()) + ". Cast it, or drop it."));
    }

    private static void requirePlain(String name) {
        if (!PLAIN_NAME.matcher(name).matches()) {
            throw new ProblemException("Athena does not support the column name " + Hints.quote(name)
                    + ". Rename it in a step, with only letters, digits and '_'.");
        }
    }
}
