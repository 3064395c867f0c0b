package io.github.gluesmith.io.table;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.spec.ProblemException;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** A table as it was when it was opened. */
public interface OpenTable {

    /** The folder of its files, unless there is no such table. */
    Optional<String> location();

    /** Differs whenever the rows may. */
    String version();

    /** The rows of a table that exists, with the {@code declared} columns if there are any. */
    Dataset<Row> rows(Optional<StructType> declared);

    /**
     * Checks, without reading a row, that the table is or can be made at {@code location}, and can take {@code write}.
     *
     * @throws ProblemException if it can't, or if that would break the table's readers
     */
    void requireFit(TableWrite write, Folder location);

    /**
     * Audits the staged rows of {@code write} against the table, and writes them where its readers don't see
     * them. A table that doesn't exist is created empty, at {@code location}.
     *
     * @return what changes the table. It needs the folder of {@code batch} until it has been carried out
     */
    FollowUp prepare(TableWrite write, Staged batch, Folder location);

    /** Undoes {@link #prepare}, also one that failed, for a run that will never commit. */
    void abortWrite();

    /** Carries out what {@link #prepare} gave, unless {@code run} has done so before. */
    void publish(FollowUp change, String run, Folder location);
}
