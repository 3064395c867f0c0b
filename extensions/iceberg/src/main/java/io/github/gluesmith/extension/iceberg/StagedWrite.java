package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ManageSnapshots;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What a run writes to a table before its commit, and how that is undone if the run aborts. */
final class StagedWrite {

    private final SparkSession spark;
    private final CatalogEntry entry;
    private final Folder location;
    private final RunBranches branches =
            new RunBranches(UUID.randomUUID().toString().replace("-", ""));

    private @Nullable UUID createdTableUuid;

    StagedWrite(SparkSession spark, CatalogEntry entry, Folder location) {
        this.spark = spark;
        this.entry = entry;
        this.location = location;
    }

    /** Writes {@code change} to staging branches, and returns it with what a {@link Publisher} needs to find them. */
    TableChange stageChange(TableChange change, String sinkName) {
        return CommitRetries.retryOnConflict(() -> {
            Table table = entry.load().orElseGet(() -> createTable(change));
            entry.requireAt(table, location);
            int baseSchemaId = table.schema().schemaId();
            if (change.changesRows()) {
                new BranchWriter(table, change, branches, reserveSchema(table, change), metadata -> false)
                        .writeRows(spark);
                requireNoConflict(table, change, sinkName);
            }
            return change.withStaging(branches.id(), baseSchemaId);
        });
    }

    /** Removes the staging branches, and the table if this run created it and nobody else has written to it. */
    void abortWrite() {
        entry.load().ifPresent(table -> {
            List<String> existingBranches =
                    branches.listExisting(Operations.of(table).current());
            if (!existingBranches.isEmpty()) {
                ManageSnapshots update = table.manageSnapshots();
                existingBranches.forEach(update::removeBranch);
                update.commit();
            }
            if (table.uuid().equals(createdTableUuid)
                    && Operations.of(table).refresh().refs().isEmpty()) {
                entry.dropTable(location);
            }
        });
    }

    private Table createTable(TableChange change) {
        Table table = entry.create(change, location);
        createdTableUuid = table.uuid();
        return table;
    }

    /** Returns the id of a schema with the new columns. It reserves their field ids, but is not yet current. */
    private static int reserveSchema(Table table, TableChange change) {
        AtomicInteger schemaId = new AtomicInteger(table.schema().schemaId());
        TableOperations operations = Operations.amending(table, (base, next) -> {
            schemaId.set(next.currentSchemaId());
            return TableMetadata.buildFrom(next)
                    .setCurrentSchema(base.currentSchemaId())
                    .build();
        });
        change.findNewColumns(table.schema()).addTo(new BaseTable(operations, table.name()));
        return schemaId.get();
    }

    private void requireNoConflict(Table table, TableChange change, String sinkName) {
        TableMetadata metadata = Operations.of(table).refresh();
        if (new ConcurrentWriteValidator(change, table.snapshot(branches.getRowsBranch()), table.io())
                .hasConflict(metadata)) {
            throw new ProblemException("Another writer changed rows of " + entry.name() + " that sink '" + sinkName
                    + "' would overwrite, while this run was working. No sink was changed. Run the job again.");
        }
    }
}
