package io.github.gluesmith.extension.iceberg;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.spec.ProblemException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.expressions.Expressions;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;

/**
 * Applies a change to the run's staging branches, on top of the table's current snapshot. Readers see no difference.
 *
 * @param schemaId the schema to write with, which need not be the table's current one
 * @param isFinished whether another attempt has finished the run, after which no branch may be written
 */
record BranchWriter(
        Table table, TableChange change, RunBranches branches, int schemaId, Predicate<TableMetadata> isFinished) {

    /** Writes the staged Parquet rows of the change as data files of the table. */
    void writeRows(SparkSession spark) {
        Schema schema = Objects.requireNonNull(table.schemas().get(schemaId));
        Dataset<Row> rows = TableColumns.align(change.rows().read(spark), schema);
        TableOperations target = openRowsBranch();
        SnapshotRef previousRef = target.current().ref(branches.getRowsBranch());
        Merge.Columns mergeColumns = change.merge();
        if (mergeColumns == null) {
            saveRows(rows, target, change.mode());
            verifyRowCount(target.refresh());
        } else {
            Optional<String> tombstoneTable =
                    mergeColumns.latestBy().isEmpty() ? Optional.empty() : stageTombstones(rows, mergeColumns, schema);
            new MergeInto(table, mergeColumns, rows)
                    .run(SparkNames.of(spark, target), change.columns(), tombstoneTable);
        }
        if (Objects.equals(previousRef, target.refresh().ref(branches.getRowsBranch()))) {
            // Iceberg may skip a commit that changes no file, but publishing requires a snapshot.
            new BaseTable(target, table.name()).newAppend().commit();
        }
    }

    /** Applies the data files of {@code staged}, which is no merge, to the current snapshot. No row is rewritten. */
    void rebaseSnapshot(Snapshot staged) {
        Table target = new BaseTable(openRowsBranch(), table.name());
        Iterable<DataFile> files = staged.addedDataFiles(table.io());
        switch (change.mode()) {
            case ERROR, APPEND -> {
                AppendFiles update = target.newAppend();
                files.forEach(update::appendFile);
                update.commit();
            }
            case OVERWRITE_PARTITIONS -> {
                ReplacePartitions update = target.newReplacePartitions();
                files.forEach(update::addFile);
                update.commit();
            }
            case OVERWRITE, OVERWRITE_ALL -> {
                OverwriteFiles update = target.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
                files.forEach(update::addFile);
                update.commit();
            }
        }
    }

    /** Returns Spark's name for the tombstones of earlier runs, if there are any. */
    private Optional<String> stageTombstones(Dataset<Row> rows, Merge.Columns mergeColumns, Schema schema) {
        TableOperations tombstones =
                new BranchOperations(table, DeletedKeys.BRANCH, branches.getTombstonesBranch(), schemaId, isFinished);
        Dataset<Row> deletes = rows.filter(col(Merge.DELETES));
        if (!deletes.isEmpty()) {
            saveRows(DeletedKeys.toTombstones(deletes, mergeColumns, schema), tombstones, SinkMode.APPEND);
        }
        return Optional.ofNullable(tombstones.current().currentSnapshot())
                .map(snapshot -> SparkNames.of(rows.sparkSession(), tombstones));
    }

    private void verifyRowCount(TableMetadata metadata) {
        long writtenRowCount = Optional.ofNullable(metadata.ref(branches.getRowsBranch()))
                .map(ref -> metadata.snapshot(ref.snapshotId()).summary().get(SnapshotSummary.ADDED_RECORDS_PROP))
                .map(Long::parseLong)
                .orElse(0L);
        if (writtenRowCount != change.rows().rows()) {
            throw new ProblemException("Row count mismatch in the table " + change.table() + ": "
                    + change.rows().rows() + " rows were staged, but Iceberg wrote " + writtenRowCount
                    + ". Run the job again.");
        }
    }

    private TableOperations openRowsBranch() {
        return new BranchOperations(table, SnapshotRef.MAIN_BRANCH, branches.getRowsBranch(), schemaId, isFinished);
    }

    /** {@code rows} have the table's columns, and have been audited for nulls. */
    private static void saveRows(Dataset<Row> rows, TableOperations target, SinkMode mode) {
        DataFrameWriterV2<Row> writer =
                rows.writeTo(SparkNames.of(rows.sparkSession(), target)).option("check-nullability", "false");
        try {
            switch (mode) {
                case ERROR, APPEND -> writer.append();
                case OVERWRITE_PARTITIONS -> writer.overwritePartitions();
                case OVERWRITE, OVERWRITE_ALL -> writer.overwrite(lit(true));
            }
        } catch (NoSuchTableException e) {
            throw new IllegalStateException("SparkNames has just registered the table", e);
        }
    }
}
