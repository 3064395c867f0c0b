package io.github.gluesmith.io.text;

import io.github.gluesmith.rows.values.SpellingObserver;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.util.BitSet;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How the records of one file are laid out. The driver finds that out, and the tasks follow it. */
public interface Layout extends Serializable {

    /** Whether every record is one line, so that a task can start in the middle of the file. */
    boolean isSplittable();

    Records records(Reader text, Split split, Wanted wanted) throws IOException;

    /**
     * What a scan asks of each record.
     *
     * @param schema all of the source's columns
     * @param columns for each of them, whether it must be read, be it only to find errors
     */
    record Wanted(StructType schema, BitSet columns, SpellingObserver observer) implements Serializable {}

    /** The records of one split. */
    interface Records {

        /**
         * Puts the next record's values, in Spark's internal form, at their places in the schema. It leaves alone the
         * columns that the record lacks.
         *
         * @return false after the last record
         * @throws BadRecord for this record alone; the next call goes on after it
         */
        boolean next(@Nullable Object[] values) throws IOException, BadRecord;

        /** The title lines and empty rows that have been skipped so far. */
        long getSkippedLineCount();

        /** The last record given, as a bad one. */
        BadRecord reject(@Nullable String column, String reason);
    }
}
