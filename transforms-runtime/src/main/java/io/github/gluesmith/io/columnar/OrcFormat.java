package io.github.gluesmith.io.columnar;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.unix_date;
import static org.apache.spark.sql.functions.unix_micros;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.order.FileRanks;
import io.github.gluesmith.rows.values.NestedValueGuard;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** Apache ORC. */
@AutoService(Format.class)
public final class OrcFormat extends ColumnarFormat {

    public OrcFormat() {
        super("ORC", Rows.Order.SORTABLE, FormatOptions.compression("snappy", "zstd", "zlib", "none"));
    }

    @Override
    Footer footer(SparkSession spark, SourceFile file) throws IOException {
        OrcFile.ReaderOptions options = OrcFile.readerOptions(
                        spark.sparkContext().hadoopConfiguration())
                .maxLength(file.length());
        try (Reader reader = OrcFile.createReader(file.path(), options)) {
            return new Footer(
                    reader.getSchema().toString(),
                    () -> ColumnarScan.reader(spark, name())
                            .load(file.path().toString())
                            .schema(),
                    reader.getNumberOfRows(),
                    OrcCalendar.detectCalendar(reader));
        }
    }

    /** Spark has the ORC library convert to the hybrid calendar, which moves the ten days that it lacks to the next ten. */
    @Override
    Dataset<Row> loadRows(SparkSession spark, ColumnarScan scan, Map<SourceFile, Footer> footers) {
        Optional<String> proleptic = findFileName(footers, OrcCalendar.PROLEPTIC);
        if (proleptic.isEmpty()) {
            return super.loadRows(spark, scan, footers);
        }
        findFileName(footers, OrcCalendar.UNDECLARED_HYBRID).ifPresent(hybrid -> {
            throw new ProblemException("Cannot read " + proleptic.get() + " together with " + hybrid
                    + ": they store dates before 1583 in different calendars. Read them as two sources.");
        });
        Dataset<Row> rows = scan.load(
                ColumnarScan.reader(spark, name()).option(OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.getAttribute(), true),
                this::position);
        return refuseTimes(
                rows,
                rows.schema(),
                (value, type) -> isWithinGapLength(value, type, OrcCalendar.GAP_START.plusDays(OrcCalendar.GAP_DAYS)),
                column -> "Cannot read column '" + column + "' of ORC files such as " + proleptic.get()
                        + ": it holds a date from 1582-10-05 to 1582-10-24, which Spark may move by ten days. "
                        + "Convert the files to Parquet with the tool that wrote them, or give the source a 'schema' that omits the column.");
    }

    @Override
    public Dataset<Row> refusingLosses(Dataset<Row> rows, StructType schema, Arguments options) {
        // ORC rounds seconds towards zero, and so loses the sign of a time such as -1 ms, a common stand-in for
        // "unknown".
        Dataset<Row> checked = refuseTimes(
                rows,
                schema,
                (value, type) ->
                        type instanceof TimestampType ? unix_micros(value).between(-999_000, -1) : lit(false),
                column -> "Cannot write '" + column + "' as ORC: it holds a time in the last second before 1970, "
                        + "which ORC makes one second later. Replace that time, or write Parquet.");
        return refuseTimes(
                checked,
                schema,
                (value, type) -> isWithinGapLength(value, type, OrcCalendar.GAP_START),
                column -> "Cannot write '" + column + "' as ORC: it holds a date from 1582-10-05 to 1582-10-14, "
                        + "which ORC's calendar lacks. Replace that date, or write Parquet.");
    }

    private static Optional<String> findFileName(Map<SourceFile, Footer> footers, OrcCalendar calendar) {
        return footers.entrySet().stream()
                .filter(entry -> entry.getValue().calendar() == calendar)
                .map(entry -> entry.getKey().name())
                .findFirst();
    }

    private static Column isWithinGapLength(Column value, DataType type, LocalDate start) {
        Column epochDay = unix_date(type instanceof DateType ? value : value.cast(DataTypes.DateType));
        return epochDay.between(start.toEpochDay(), start.toEpochDay() + OrcCalendar.GAP_DAYS - 1);
    }

    /** {@code rows}, which fail the run at a DATE or TIMESTAMP, at any depth, for which {@code isInvalid} is true. */
    private static Dataset<Row> refuseTimes(
            Dataset<Row> rows,
            StructType schema,
            BiFunction<Column, DataType, Column> isInvalid,
            UnaryOperator<String> messageForColumn) {
        return new NestedValueGuard(OrcFormat::isRebased, isInvalid).guardColumns(rows, schema, messageForColumn);
    }

    private static boolean isRebased(DataType type) {
        return type instanceof DateType || type instanceof TimestampType;
    }

    /** Spark has no row index for ORC, but one task reads a block from start to end. */
    @Override
    Column position(Dataset<Row> scan) {
        return struct(
                FileRanks.of(scan).as("file"),
                scan.metadataColumn("_metadata").getField("file_block_start").as("block"),
                monotonically_increasing_id().as("row"));
    }
}
