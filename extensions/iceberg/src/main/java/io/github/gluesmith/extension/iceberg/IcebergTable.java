package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.table.OpenTable;
import io.github.gluesmith.io.table.StagedRows;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.spec.Problems;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** An Iceberg table as a run found it. All that can refuse a change does so here, before the run commits. */
final class IcebergTable implements OpenTable {

    private final SparkSession spark;
    private final CatalogEntry entry;

    /** Never refreshed. */
    private final Optional<Table> found;

    private Optional<StagedWrite> stagedWrite = Optional.empty();

    IcebergTable(SparkSession spark, CatalogEntry entry) {
        this.spark = spark;
        this.entry = entry;
        this.found = entry.load();
    }

    @Override
    public Optional<String> location() {
        return found.map(Table::location);
    }

    @Override
    public String version() {
        return found.map(table -> table.schema().schemaId()) + " " + snapshot().map(Snapshot::snapshotId);
    }

    @Override
    public Dataset<Row> rows(Optional<StructType> declared) {
        Table table = found.orElseThrow();
        Dataset<Row> rows = spark.table(SparkNames.of(
                spark, Operations.frozen(table, Operations.of(table).current())));
        return declared.map(columns -> TableColumns.select(rows, columns, entry.name()))
                .orElse(rows);
    }

    @Override
    public void requireFit(TableWrite write, Folder location) {
        if (found.isEmpty()) {
            entry.requireCreatable(location);
            return;
        }
        Table table = found.get();
        entry.requireAt(table, location);
        Problems problems = new Problems();
        problems.check(() -> new NewColumns(write.rows().schema(), table.schema(), allowsMissing(write), entry.name())
                .addTo(Operations.rehearsal(table)));
        problems.check(() -> Partitioning.requireFit(write, table, entry.name()));
        if (snapshot()
                .filter(last -> !"0".equals(last.summary().get(SnapshotSummary.TOTAL_RECORDS_PROP)))
                .isPresent()) {
            merge(write).ifPresent(merge -> merge.requireIn(table.schema(), entry.name(), problems));
        }
        problems.throwIfErrors();
    }

    @Override
    public FollowUp prepare(TableWrite write, Staged staged, Folder location) {
        StagedRows batch = StagedRows.of(staged, write.rows().schema());
        Optional<Merge> merge = merge(write);
        TableChange change = new TableChange(
                TableChange.VERSION,
                entry.name(),
                write.mode(),
                write.partitionBy().stream().map(ColumnPath::toString).toList(),
                allowsMissing(write),
                merge.map(rules -> new LatestRows(write, rules)
                                .stage(batch.read(spark), staged.folder().child("latest")))
                        .orElse(batch),
                snapshot().map(Snapshot::snapshotId).orElse(null),
                merge.map(rules -> rules.columns(batch.schema(), write.frame())).orElse(null),
                null,
                null);
        entry.load().ifPresent(now -> audit(change, write.sink(), now));
        stagedWrite = Optional.of(new StagedWrite(spark, entry, location));
        return FollowUp.of(IcebergFormat.NAME, stagedWrite.get().stageChange(change, write.sink()));
    }

    @Override
    public void abortWrite() {
        stagedWrite.ifPresent(StagedWrite::abortWrite);
    }

    @Override
    public void publish(FollowUp change, String run, Folder location) {
        new Publisher(spark, entry, TableChange.in(change), run)
                .publish(location)
                .ifPresent(conflict -> {
                    throw conflict;
                });
    }

    private void audit(TableChange change, String sink, Table table) {
        Dataset<Row> rows = TableColumns.align(change.rows().read(spark), table.schema());
        NullValues.requireNoneWhereRequired(rows, table.schema(), sink);
        if (change.merge() != null) {
            new MergeInto(table, change.merge(), rows).requireVersionsInTable(entry.name());
        }
    }

    private Optional<Snapshot> snapshot() {
        return found.map(Table::currentSnapshot);
    }

    private static Optional<Merge> merge(TableWrite write) {
        return write.options().find(IcebergFormat.MERGE);
    }

    private static boolean allowsMissing(TableWrite write) {
        return write.options().get(IcebergFormat.ALLOW_MISSING_COLUMNS);
    }
}
