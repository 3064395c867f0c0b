package io.github.gluesmith.extension.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.PublishConflictException;
import io.github.gluesmith.spec.ProblemException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a committed change by fast-forwarding the table to the run's staging branches, once however many runs try.
 * Branches that are out of date, or absent as in a commit plan of version 1, are first written anew.
 *
 * <p>The commit that changes the rows also adds the run to a property of the table, and is refused if the run is there
 * already. A mark on the snapshot would not do: it can expire, and looking for it would race with another attempt.
 */
final class Publisher {

    /** The runs that were published last, newest first. */
    static final String RUNS = "gluesmith.v1.published-runs";

    /** A run is finished before the next commits, so only an attempt that stalls for this many runs needs more. */
    private static final int RUNS_KEPT = 50;

    private final SparkSession spark;
    private final CatalogEntry entry;
    private final TableChange change;
    private final String run;
    private final RunBranches branches;

    Publisher(SparkSession spark, CatalogEntry entry, TableChange change, String run) {
        this.spark = spark;
        this.entry = entry;
        this.change = change;
        this.run = run;
        this.branches = new RunBranches(Objects.requireNonNullElse(change.branchId(), run));
    }

    /** Returns the conflict that permanently prevents publishing, if there is one. Any other failure can be retried. */
    Optional<PublishConflictException> publish(Folder location) {
        return CommitRetries.retryOnConflict(() -> {
                    try {
                        return tryPublish(entry.load().orElseGet(() -> entry.create(change, location)), location);
                    } catch (Exception e) {
                        // Spark throws undeclared checked exceptions. An attempt that wins removes the staged rows.
                        if (entry.load()
                                .filter(table ->
                                        isPublished(Operations.of(table).current()))
                                .isPresent()) {
                            return Optional.<String>empty();
                        }
                        throw e;
                    }
                })
                .map(PublishConflictException::new);
    }

    private Optional<String> tryPublish(Table table, Folder location) {
        TableMetadata base = Operations.of(table).current();
        if (isFinished(base)) {
            return Optional.ofNullable(base.ref(branches.getConflictBranch()))
                    .map(ref -> describeConflict("another writer changed the table", ref.snapshotId()));
        }
        entry.requireAt(table, location);
        if (!isUpToDate(base) && !overwritesOtherWriter(table, base)) {
            Optional<String> conflict = restage(table, base);
            if (conflict.isPresent() || !change.changesRows()) {
                return conflict;
            }
            base = Operations.of(table).refresh();
        }
        if (overwritesOtherWriter(table, base)) {
            return recordConflict(table, base, "another writer changed rows that the run would overwrite");
        }
        ValidationException.check(isUpToDate(base), "Another writer committed to %s first", entry.name());
        Operations.of(table).commit(base, fastForward(base));
        return Optional.empty();
    }

    /** Writes the staging branches on top of {@code base}, or returns the conflict that prevents it. */
    private Optional<String> restage(Table table, TableMetadata base) {
        Snapshot staged = findSnapshot(base, branches.getRowsBranch());
        if (staged != null && change.merge() == null && hasCompatibleSchema(base, staged)) {
            createWriter(table, getSchemaIdToPublish(base, staged)).rebaseSnapshot(staged);
            return Optional.empty();
        }
        if (change.rows().rows() > 0 && !change.rows().existsIn(spark)) {
            return recordConflict(table, base, "the table has changed, and the run's staged files have been deleted");
        }
        NewColumns newColumns;
        try {
            newColumns = change.findNewColumns(table.schema());
        } catch (ProblemException e) {
            if (staged == null && change.changesRows()) {
                // The staged files are the only copy of the rows, so the commit plan must stay.
                throw e;
            }
            return recordConflict(table, base, "another writer changed the table's columns (" + e.getMessage() + ")");
        }
        newColumns.addTo(table);
        if (change.changesRows()) {
            createWriter(table, table.schema().schemaId()).writeRows(spark);
        }
        return Optional.empty();
    }

    private BranchWriter createWriter(Table table, int schemaId) {
        return new BranchWriter(table, change, branches, schemaId, this::isFinished);
    }

    private TableMetadata fastForward(TableMetadata base) {
        Snapshot staged = requireNonNull(findSnapshot(base, branches.getRowsBranch()));
        String runs = Stream.concat(Stream.of(run), listPublishedRuns(base))
                .limit(RUNS_KEPT)
                .collect(joining(","));
        TableMetadata.Builder next = TableMetadata.buildFrom(base)
                .setCurrentSchema(getSchemaIdToPublish(base, staged))
                .setBranchSnapshot(staged.snapshotId(), SnapshotRef.MAIN_BRANCH)
                .setProperties(Map.of(RUNS, runs));
        Snapshot tombstones = findSnapshot(base, branches.getTombstonesBranch());
        if (tombstones != null) {
            next.setRef(DeletedKeys.BRANCH, BranchOperations.createPermanentRef(tombstones.snapshotId()));
        }
        // A later run stages only after this commit, so any other staging branch is of a run that can never commit.
        RunBranches.listStagingBranches(base).forEach(next::removeRef);
        return next.build();
    }

    /** Moves the staged snapshot to the conflict branch, which no later run removes, and returns the error message. */
    private Optional<String> recordConflict(Table table, TableMetadata base, String cause) {
        Snapshot staged = findSnapshot(base, branches.getRowsBranch());
        if (staged == null) {
            return Optional.of(describeCause(cause) + " No branch holds its "
                    + change.rows().rows() + " rows. Load its input again; later runs are not blocked.");
        }
        TableMetadata.Builder next = TableMetadata.buildFrom(base)
                .setRef(branches.getConflictBranch(), BranchOperations.createPermanentRef(staged.snapshotId()));
        branches.listExisting(base).forEach(next::removeRef);
        Operations.of(table).commit(base, next.build());
        return Optional.of(describeConflict(cause, staged.snapshotId()));
    }

    private String describeCause(String cause) {
        return "Cannot publish the committed run " + run + " to the table " + entry.name() + ": " + cause
                + ". The table's rows are unchanged, and the run's other sinks and state are published.";
    }

    private String describeConflict(String cause, long snapshotId) {
        return describeCause(cause) + " The branch " + branches.getConflictBranch() + " holds the table as the run "
                + "would have left it. Copy the rows that you need with Spark, from VERSION AS OF " + snapshotId
                + ", and then drop the branch. Later runs are not blocked.";
    }

    private boolean overwritesOtherWriter(Table table, TableMetadata metadata) {
        Snapshot staged = findSnapshot(metadata, branches.getRowsBranch());
        return staged != null && new ConcurrentWriteValidator(change, staged, table.io()).hasConflict(metadata);
    }

    /** Whether the staged snapshots are children of the snapshots that they are to replace. */
    private boolean isUpToDate(TableMetadata metadata) {
        Snapshot staged = findSnapshot(metadata, branches.getRowsBranch());
        Snapshot tombstones = findSnapshot(metadata, branches.getTombstonesBranch());
        return staged != null
                && hasCompatibleSchema(metadata, staged)
                && isChildOf(staged, metadata.ref(SnapshotRef.MAIN_BRANCH))
                && (tombstones == null || isChildOf(tombstones, metadata.ref(DeletedKeys.BRANCH)));
    }

    /** Whether the schema is the one that the run found, or the one that it wrote with. */
    private boolean hasCompatibleSchema(TableMetadata metadata, Snapshot staged) {
        Integer currentSchemaId = metadata.currentSchemaId();
        return currentSchemaId.equals(change.baseSchemaId())
                || currentSchemaId.equals(staged.schemaId())
                // Data files refer to columns by id, so those with no new column stay valid as the schema evolves.
                || (change.merge() == null && Objects.equals(staged.schemaId(), change.baseSchemaId()));
    }

    private int getSchemaIdToPublish(TableMetadata metadata, Snapshot staged) {
        return Objects.equals(change.baseSchemaId(), metadata.currentSchemaId())
                ? staged.schemaId()
                : metadata.currentSchemaId();
    }

    private boolean isFinished(TableMetadata metadata) {
        return isPublished(metadata) || metadata.ref(branches.getConflictBranch()) != null;
    }

    private boolean isPublished(TableMetadata metadata) {
        return listPublishedRuns(metadata).anyMatch(run::equals);
    }

    private static Stream<String> listPublishedRuns(TableMetadata metadata) {
        return Stream.ofNullable(metadata.properties().get(RUNS)).flatMap(Pattern.compile(",")::splitAsStream);
    }

    private static boolean isChildOf(Snapshot snapshot, @Nullable SnapshotRef parent) {
        return Objects.equals(snapshot.parentId(), parent == null ? null : parent.snapshotId());
    }

    private static @Nullable Snapshot findSnapshot(TableMetadata metadata, String branch) {
        SnapshotRef ref = metadata.ref(branch);
        return ref == null ? null : metadata.snapshot(ref.snapshotId());
    }
}
