package io.github.gluesmith.extension.iceberg;

import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * A view of a table whose main branch is {@code sourceBranch}, and whose commits go to {@code targetBranch}.
 *
 * <p>Spark's own branch writes can't use a schema that is not yet current. They also validate against the target branch,
 * while this view lets Iceberg validate and retry against concurrent commits to the source branch.
 */
final class BranchOperations extends Operations {

    private final String sourceBranch;
    private final String targetBranch;
    private final int schemaId;
    private final Predicate<TableMetadata> isFinished;

    private @Nullable TableMetadata storedMetadata;
    private @Nullable TableMetadata viewMetadata;

    /** A commit is refused once {@code isFinished} is true of the stored metadata. */
    BranchOperations(
            Table table, String sourceBranch, String targetBranch, int schemaId, Predicate<TableMetadata> isFinished) {
        super(table);
        this.sourceBranch = sourceBranch;
        this.targetBranch = targetBranch;
        this.schemaId = schemaId;
        this.isFinished = isFinished;
    }

    /** A branch reference that the table's {@code history.expire.max-ref-age-ms} does not expire. */
    static SnapshotRef createPermanentRef(long snapshotId) {
        return SnapshotRef.branchBuilder(snapshotId).maxRefAgeMs(Long.MAX_VALUE).build();
    }

    @Override
    public TableMetadata current() {
        return getView(super.current());
    }

    @Override
    public TableMetadata refresh() {
        return getView(super.refresh());
    }

    @Override
    public synchronized void commit(TableMetadata base, TableMetadata next) {
        TableMetadata stored = super.current();
        if (!base.equals(getView(stored))) {
            throw new CommitFailedException("The table's metadata changed during a commit to %s", targetBranch);
        }
        ValidationException.check(!isFinished.test(stored), "Another attempt has finished the run of %s", targetBranch);
        TableMetadata.Builder update = TableMetadata.buildFrom(stored);
        SnapshotRef superseded = stored.ref(targetBranch);
        if (superseded != null) {
            // Expiring it later could delete data files that the new snapshot shares with it.
            update.removeSnapshots(List.of(superseded.snapshotId()));
        }
        Snapshot snapshot = next.currentSnapshot();
        update.addSnapshot(snapshot).setRef(targetBranch, createPermanentRef(snapshot.snapshotId()));
        super.commit(stored, update.build());
    }

    private synchronized TableMetadata getView(TableMetadata stored) {
        if (viewMetadata == null || !stored.equals(storedMetadata)) {
            TableMetadata.Builder view = TableMetadata.buildFrom(stored)
                    .withMetadataLocation(stored.metadataFileLocation())
                    .discardChanges()
                    .setCurrentSchema(schemaId);
            SnapshotRef source = stored.ref(sourceBranch);
            if (source == null) {
                view.removeRef(SnapshotRef.MAIN_BRANCH);
            } else {
                view.setBranchSnapshot(source.snapshotId(), SnapshotRef.MAIN_BRANCH);
            }
            viewMetadata = view.build();
            storedMetadata = stored;
        }
        return viewMetadata;
    }
}
