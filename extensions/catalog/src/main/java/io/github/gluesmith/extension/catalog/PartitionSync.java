package io.github.gluesmith.extension.catalog;

import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.Locations;
import io.github.gluesmith.spec.table.TableColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/** Brings the partitions of a table that is up to date in line with a sink's files. */
final class PartitionSync {

    private final CatalogCalls calls;
    private final Registration registration;
    private final StorageDescriptor storage;
    private final CatalogTable table;
    private final FollowUp.Committed sink;
    private final Map<List<String>, String> written;

    PartitionSync(CatalogCalls calls, Registration registration, Table table, FollowUp.Committed sink) {
        this.calls = calls;
        this.registration = registration;
        this.storage = table.storageDescriptor();
        this.table = Definitions.of(registration.table().name(), table);
        this.sink = sink;
        this.written = WrittenPartitions.of(registration.table(), sink.added());
    }

    void run() {
        if (table.schema().partitionKeys().isEmpty()) {
            return;
        }
        boolean replacesAll = registration.mode().replacesAll();
        Set<List<String>> registered = new HashSet<>();
        List<PartitionInput> updates = new ArrayList<>();
        (replacesAll || registration.changesColumns()
                        ? calls.partitions(true)
                        : calls.partitions(List.copyOf(written.keySet())).stream())
                .forEach(partition -> {
                    registered.add(partition.values());
                    if (!replacesAll || written.containsKey(partition.values())) {
                        update(partition).ifPresent(updates::add);
                    }
                    if (updates.size() == CatalogCalls.WRITE_AT_ONCE) {
                        calls.updatePartitions(updates);
                        updates.clear();
                    }
                });
        calls.updatePartitions(updates);
        // Files come before their partition, so listing them second takes none of a later run's for gone.
        Map<List<String>, String> present = replacesAll || registration.isNew() ? inFolder() : written;
        calls.createPartitions(present.entrySet().stream()
                .filter(partition -> !registered.contains(partition.getKey()))
                .map(partition -> PartitionInput.builder()
                        .values(partition.getKey())
                        .storageDescriptor(at(partition.getValue()))
                        .build())
                .toList());
        if (replacesAll) {
            registered.removeAll(present.keySet());
            calls.deletePartitions(List.copyOf(registered));
        }
    }

    /** Athena reads a partition by its own columns, so one that lacks a new column or field shows nulls or fails. */
    private Optional<PartitionInput> update(Partition partition) {
        CatalogTable own = Definitions.of(table, partition);
        List<TableColumn> columns = table.schema().columns();
        String location = written.get(partition.values());
        boolean follows = TableFit.grewFrom(columns, own.schema().columns());
        if (location != null
                && registration.replaces()
                && !(follows
                        && own.serDe().equals(table.serDe())
                        && Locations.spelling(own.location()).equals(location))) {
            return Optional.of(input(partition, at(location)));
        }
        return follows
                        && partition.storageDescriptor() != null
                        && !columns.equals(own.schema().columns())
                ? Optional.of(input(partition, Definitions.with(partition.storageDescriptor(), columns)))
                : Optional.empty();
    }

    /** The partitions that have files once the replaced ones are gone. */
    private Map<List<String>, String> inFolder() {
        Set<String> replaced = Set.copyOf(sink.replaced());
        List<String> files = sink.folder().dataFiles().stream()
                .filter(file -> !replaced.contains(file))
                .toList();
        return WrittenPartitions.of(registration.table(), files);
    }

    private StorageDescriptor at(String location) {
        return storage.toBuilder().location(location).build();
    }

    private static PartitionInput input(Partition partition, StorageDescriptor storage) {
        return PartitionInput.builder()
                .values(partition.values())
                .parameters(partition.parameters())
                .lastAccessTime(partition.lastAccessTime())
                .lastAnalyzedTime(partition.lastAnalyzedTime())
                .storageDescriptor(storage)
                .build();
    }
}
