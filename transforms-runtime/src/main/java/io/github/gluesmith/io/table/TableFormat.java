package io.github.gluesmith.io.table;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * A format such as Iceberg. A sink's rows are staged as Parquet and audited like any others, and the commit record then
 * carries the change to the table as a follow-up. Offline, a source is its sample.
 */
public interface TableFormat extends Format {

    /** Whether a sink with these options merges its rows into the table, which takes the place of a mode. */
    boolean merges(Arguments options);

    /**
     * Checks the columns and options of a write. This reads no row, and needs no table.
     *
     * @throws ProblemException with all that doesn't fit
     */
    void check(TableWrite write);

    /** The table as it is now, in the session's catalog. It need not exist. */
    OpenTable open(SparkSession spark, TableName name);

    /** As {@link #open}, in a folder that stands in for the catalog and keeps each table at {@code database/table}. */
    OpenTable openIn(Folder warehouse, SparkSession spark, TableName name);

    @Override
    default List<Argument<?>> readOptions() {
        return List.of();
    }

    @Override
    default Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options) {
        return new TableSample(false).read(spark, files, schema, options);
    }

    /** A table's rows have no order, whatever its sample's have. */
    @Override
    default Scan narrow(Scan scan) {
        return scan.withRows(new Rows(scan.rows().data().drop(Rows.POSITION), Rows.Order.NONE));
    }

    @Override
    default Map<String, String> writerOptions(StructType schema, Arguments options) {
        return Map.of();
    }
}
