package io.github.gluesmith.rows.order;

import static org.apache.spark.sql.functions.shiftleft;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.Plans;
import java.util.Optional;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Numbers the rows of a Parquet scan by file path and then by place in the file, the same way in every pass. */
public final class ParquetRowNumbers {

    static final int ROW_BITS = 40;

    private ParquetRowNumbers() {}

    /**
     * A value for {@link Rows#POSITION}, as {@link Rows.Order#NUMBERED} describes it. It is deterministic, so filters
     * still reach the reader.
     *
     * @param scan Parquet files as Spark's reader gives them
     */
    public static Column of(Dataset<Row> scan) {
        Column row = scan.metadataColumn("_metadata").getField("row_index");
        return shiftleft(FileRanks.of(scan), ROW_BITS).bitwiseOR(row);
    }

    /** As {@link #of}, for any rows: it is empty unless they come straight from Parquet files. */
    public static Optional<Column> find(Dataset<Row> data) {
        if (!Plans.readsDistinctFiles(data)) {
            return Optional.empty();
        }
        try {
            Column number = of(data);
            data.select(number);
            return Optional.of(number);
        } catch (Exception e) {
            // Spark offers a row index only for Parquet, and says so with an exception that it doesn't declare.
            if (e instanceof AnalysisException) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
