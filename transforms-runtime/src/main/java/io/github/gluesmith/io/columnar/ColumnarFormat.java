package io.github.gluesmith.io.columnar;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.EarlierFiles;
import io.github.gluesmith.io.files.FileHeads;
import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.reconcile.RecordCounts;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** A format whose files carry their schema, and so have no bad records. */
abstract class ColumnarFormat implements Format {

    private final String title;
    private final Rows.Order order;
    private final Argument<String> compression;

    ColumnarFormat(String title, Rows.Order order, Argument<String> compression) {
        this.title = title;
        this.order = order;
        this.compression = compression;
    }

    /** The schema in a file's footer, as far as it takes to tell files apart, the way to Spark's view of it, and the row count. */
    record Footer(String text, Supplier<StructType> schema, long rowCount, OrcCalendar calendar) {

        Footer(String text, Supplier<StructType> schema, long rowCount) {
            this(text, schema, rowCount, OrcCalendar.DEFAULT);
        }
    }

    /** The rows of {@code scan}, whose files have these {@code footers}. */
    Dataset<Row> loadRows(SparkSession spark, ColumnarScan scan, Map<SourceFile, Footer> footers) {
        return scan.load(ColumnarScan.reader(spark, name()), this::position);
    }

    abstract Footer footer(SparkSession spark, SourceFile file) throws IOException;

    /** The value of {@link Rows#POSITION} for a Dataset that Spark's reader gave. */
    abstract Column position(Dataset<Row> scan);

    @Override
    public String name() {
        return title.toLowerCase(Locale.ROOT);
    }

    @Override
    public List<Argument<?>> readOptions() {
        return List.of(FormatOptions.ALLOW_MISSING_COLUMNS);
    }

    @Override
    public List<Argument<?>> writeOptions() {
        return List.of(compression);
    }

    @Override
    public Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options) {
        schema.ifPresent(declared -> Partitions.requireTypes(declared, files));
        Map<SourceFile, Footer> footers = readFooters(spark, files);
        Map<SourceFile, StructType> stored = storedSchemas(footers);
        StructType columns = StoredSchemas.agreed(stored, schema, options.get(FormatOptions.ALLOW_MISSING_COLUMNS));
        if (columns.fields().length == 0) {
            throw Columns.unknown(files);
        }
        Set<String> inFiles = stored.values().stream()
                .distinct()
                .flatMap(struct -> Arrays.stream(struct.fieldNames()))
                .map(Names::key)
                .collect(toSet());
        ColumnarScan scan = new ColumnarScan(files, Partitions.addTo(columns, files), inFiles);
        RecordCounts counts = new RecordCounts(sumRowCounts(footers), 0, 0);
        return new Scan(new Rows(loadRows(spark, scan, footers), order), Optional.empty(), Optional.of(() -> counts));
    }

    @Override
    public OptionalLong findStoredRowCount(SparkSession spark, SourceFiles files) {
        return OptionalLong.of(sumRowCounts(readFooters(spark, files)));
    }

    @Override
    public Map<String, String> writerOptions(StructType schema, Arguments options) {
        Columns.requireNoChoice(schema, title);
        Columns.requireTypes(
                schema,
                title,
                type -> !(type instanceof NullType
                        || type instanceof CalendarIntervalType
                        || (type instanceof StructType struct && struct.fields().length == 0)),
                "Cast it to another type, or drop it.");
        ColumnNames.requireNoVariables(schema, "Cannot write " + title, "Change it in a step, or write CSV or JSON.");
        return Map.of("compression", options.get(compression));
    }

    @Override
    public void requireFitsBeside(SparkSession spark, StructType schema, EarlierFiles earlier) {
        compareWithEarlierFiles(spark, schema, earlier, (written, stored) -> written);
    }

    @Override
    public UnaryOperator<Dataset<Row>> planTypeConversion(
            SparkSession spark, StructType inferred, EarlierFiles earlier) {
        StructType target = compareWithEarlierFiles(spark, inferred, earlier, InferredTypes::adoptTypes);
        return rows -> InferredTypes.convertColumns(rows, target);
    }

    /**
     * Each write was compared with those before it, so any file that has a column speaks for all that do. Usually the
     * first has every column, and else the latest. Only a column that is new to the sink takes a look at every write.
     *
     * @return {@code schema}, after {@code adapt} has been applied to it with each stored schema that was read
     */
    private StructType compareWithEarlierFiles(
            SparkSession spark, StructType schema, EarlierFiles earlier, BinaryOperator<StructType> adapt) {
        StructType adapted = Columns.relaxed(schema);
        StructType unseen = adapted;
        List<SourceFile> batch = List.of(earlier.first());
        List<SourceFile> writes = List.of();
        for (int from = 0; !batch.isEmpty(); from = 2 * from + 1) {
            Map<SourceFile, StructType> stored = storedSchemas(readFooters(spark, new SourceFiles(batch)));
            for (StructType storedSchema : stored.values()) {
                adapted = adapt.apply(adapted, storedSchema);
                unseen = adapt.apply(unseen, storedSchema);
            }
            unseen = StoredSchemas.unseen(unseen, stored);
            if (unseen.fields().length == 0) {
                break;
            }
            writes = from == 0 ? earlier.oneOfEachWrite() : writes;
            batch = writes.stream().skip(from).limit(from + 1L).toList();
        }
        return adapted;
    }

    private Map<SourceFile, Footer> readFooters(SparkSession spark, SourceFiles files) {
        return FileHeads.read(files, file -> Optional.of(explained(file, () -> footer(spark, file))));
    }

    private static long sumRowCounts(Map<SourceFile, Footer> footers) {
        return footers.values().stream().mapToLong(Footer::rowCount).sum();
    }

    private Map<SourceFile, StructType> storedSchemas(Map<SourceFile, Footer> footers) {
        Map<String, StructType> known = new HashMap<>();
        Map<SourceFile, StructType> stored = new LinkedHashMap<>();
        footers.forEach((file, footer) -> stored.put(
                file,
                known.computeIfAbsent(footer.text(), text -> Columns.relaxed(explained(file, footer.schema()::get)))));
        return stored;
    }

    /** The libraries throw all kinds of exception at a file of another format. */
    private <T> T explained(SourceFile file, Callable<T> read) {
        try {
            return read.call();
        } catch (Exception e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new ProblemException(
                    Position.NONE,
                    "Cannot read " + file.name() + " as " + title + ": " + Hints.quote(cause)
                            + ". Check the 'format', and that the path holds only whole " + title + " files.",
                    e);
        }
    }
}
