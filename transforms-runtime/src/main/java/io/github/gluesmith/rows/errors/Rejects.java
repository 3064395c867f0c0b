package io.github.gluesmith.rows.errors;

import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The records that one source or step could not read, cast or compare. */
public interface Rejects {

    /** The columns of {@link #records()}. {@code column} is null where the whole record is at fault. */
    StructType SCHEMA = new StructType()
            .add("column", DataTypes.StringType)
            .add("reason", DataTypes.StringType)
            .add("file", DataTypes.StringType)
            .add("record", DataTypes.StringType);

    /** The reason for a null in a column that may have none. */
    String MISSING_VALUE = "The value is missing, but 'schema' says NOT NULL.";

    /** One row for each rejected record, with the record as JSON. */
    Dataset<Row> records();

    /**
     * The exact counts, whatever later steps prune or filter and however often tasks were retried. This reads the rows
     * unless an earlier pass has seen them all.
     */
    Tally tally();

    /** One rejected record, if there is any. Finding it can take a query, so ask only for a message. */
    Optional<Example> example();

    /** Why the records are invalid as a whole, whatever the thresholds. Call it after {@link #tally()}. */
    default Optional<String> findConflict() {
        return Optional.empty();
    }

    /** Tells that {@code result}, which was made from the good records, has been read to its end. */
    default void noteFullyRead(Dataset<Row> result) {}

    /**
     * The outcome of looking at every record.
     *
     * @param rows all records, good and rejected
     */
    record Tally(long rows, long errors) {

        /** No errors. The number of rows then matters to no threshold, and may not be known. */
        static final Tally CLEAN = new Tally(0, 0);
    }

    /**
     * A rejected record, without the rest of its row, which doesn't belong in a log.
     *
     * @param reason a sentence with the value and what is wrong with it, and the line where that is known
     */
    record Example(
            @Nullable String column,
            String reason,
            @Nullable String file) implements Serializable {}
}
