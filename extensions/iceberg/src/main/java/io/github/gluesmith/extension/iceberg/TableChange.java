package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.table.StagedRows;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.TableName;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What a run does to a table, as its commit record holds it.
 *
 * @param since the table's snapshot when the run began, if it had one
 * @param merge is absent unless the rows are merged. They then have one for each key, and {@link Merge#DELETES}
 * @param branchId identifies the {@link RunBranches}. Absent in version 1, which staged only Parquet files
 * @param baseSchemaId the table's current schema when the branches were written. Absent in version 1
 */
record TableChange(
        int version,
        TableName table,
        SinkMode mode,
        List<String> partitionBy,
        boolean allowsMissingColumns,
        StagedRows rows,
        @Nullable Long since,
        Merge.@Nullable Columns merge,
        @Nullable String branchId,
        @Nullable Integer baseSchemaId) {

    static final int VERSION = 2;

    static TableChange in(FollowUp followUp) {
        if (followUp.payload().path("version").asInt() > VERSION) {
            throw new ProblemException("Cannot finish an earlier run's change to an Iceberg table: a newer Gluesmith "
                    + "made it. Run the job with that version.");
        }
        return followUp.payloadAs(TableChange.class);
    }

    TableChange withStaging(String id, int schemaId) {
        return new TableChange(
                version, table, mode, partitionBy, allowsMissingColumns, rows, since, merge, id, schemaId);
    }

    /** Whether the table needs a new snapshot. */
    boolean changesRows() {
        return rows.rows() > 0 || mode.replacesAll();
    }

    /** Throws a {@link ProblemException} if {@code schema} differs from the rows by more than new columns. */
    NewColumns findNewColumns(Schema schema) {
        return new NewColumns(columns(), schema, allowsMissingColumns, table);
    }

    /** The columns that go into the table. */
    StructType columns() {
        return new StructType(Arrays.stream(rows.schema().fields())
                .filter(field -> !field.name().equals(Merge.DELETES))
                .toArray(StructField[]::new));
    }
}
