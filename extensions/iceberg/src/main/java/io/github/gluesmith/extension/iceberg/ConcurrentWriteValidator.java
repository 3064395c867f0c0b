package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.sink.SinkMode;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.PartitionSet;

/**
 * Detects an overwrite that would undo what other writers have committed since its run began. Iceberg's own validation
 * would also report a compaction as a conflict.
 *
 * @param staged the snapshot with the data files of {@code change}
 */
record ConcurrentWriteValidator(TableChange change, Snapshot staged, FileIO io) {

    boolean hasConflict(TableMetadata metadata) {
        Long id = metadata.currentSnapshot() == null
                ? null
                : metadata.currentSnapshot().snapshotId();
        boolean overwrites = change.mode().replacesAll() || change.mode() == SinkMode.OVERWRITE_PARTITIONS;
        if (!overwrites || Objects.equals(id, change.since())) {
            return false;
        }
        Predicate<ContentFile<?>> isReplaced = createReplacedFilePredicate(metadata);
        while (!Objects.equals(id, change.since())) {
            Snapshot snapshot = id == null ? null : metadata.snapshot(id);
            // An expired or rolled-back history counts as a conflict, since its changes are unknown.
            if (snapshot == null || listChangedFiles(snapshot).anyMatch(isReplaced)) {
                return true;
            }
            id = snapshot.parentId();
        }
        return false;
    }

    private Stream<ContentFile<?>> listChangedFiles(Snapshot snapshot) {
        return DataOperations.REPLACE.equals(snapshot.operation())
                ? Stream.empty()
                : Stream.<Iterable<? extends ContentFile<?>>>of(
                                snapshot.addedDataFiles(io),
                                snapshot.removedDataFiles(io),
                                snapshot.addedDeleteFiles(io))
                        .flatMap(files -> StreamSupport.stream(files.spliterator(), false));
    }

    private Predicate<ContentFile<?>> createReplacedFilePredicate(TableMetadata metadata) {
        if (change.mode().replacesAll()) {
            return file -> true;
        }
        PartitionSet partitions = PartitionSet.create(metadata.specsById());
        staged.addedDataFiles(io).forEach(file -> partitions.add(file.specId(), file.partition()));
        // Partitions of two specs cannot be compared. The files of one write all have the same spec.
        Integer specId = partitions.stream().findAny().map(pair -> pair.first()).orElse(null);
        return file -> !Objects.equals(specId, file.specId()) || partitions.contains(file.specId(), file.partition());
    }
}
