package io.github.gluesmith.rows.values;

import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.schema.Types;
import java.time.LocalDate;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;

/** Keeps years of more than four digits out of sinks. They result from epoch milliseconds that are read as seconds. */
public final class YearRange {

    private static final LocalDate MIN_DATE = LocalDate.of(0, 1, 1);

    /** The common sentinel 9999-12-31 23:59:59 is in the year 10000 in UTC, if its zone is west of Greenwich. */
    private static final LocalDate MAX_DATE = LocalDate.of(10_000, 1, 2);

    private YearRange() {}

    /** {@code rows}, which fail the run at a date or timestamp that is out of range, at any depth. */
    public static Dataset<Row> failOnOutOfRangeValues(Dataset<Row> rows) {
        return new NestedValueGuard(Types::isTime, YearRange::isOutOfRange)
                .guardColumns(
                        rows,
                        rows.schema(),
                        column ->
                                "Cannot write '" + column + "': it has a year outside 0000 to 9999. SQL's CAST reads a "
                                        + "number as epoch seconds. For milliseconds, use timestamp_millis in SQL, or declare the "
                                        + "column as TIMESTAMP with 'timestampFormat: epoch_millis'. To keep such a year, "
                                        + "cast the column to STRING.");
    }

    private static Column isOutOfRange(Column value, DataType type) {
        return value.lt(lit(MIN_DATE).cast(type)).or(value.gt(lit(MAX_DATE).cast(type)));
    }
}
