package io.github.gluesmith.extension.catalog;

import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.Locations;
import io.github.gluesmith.spec.table.TableColumn;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.Table;

/**
 * What a commit record holds for the catalog. What the table lacked before the commit is noted here, as an attempt that
 * follows a killed one may find the table done and its partitions not.
 *
 * @param isNew whether there was no table, so that the folder's earlier partitions need registering too
 * @param changesColumns whether all partitions need the table's new columns
 */
record Registration(CatalogTable table, SinkMode mode, boolean isNew, boolean changesColumns) {

    static final String KIND = "catalog-table";

    /** Plans the registration of {@code files}, and refuses all that can be refused before the commit. */
    static Registration plan(CatalogCalls calls, CatalogTable wanted, SinkMode mode, Collection<String> files) {
        Optional<Table> found = calls.table();
        if (found.isEmpty()) {
            if (!calls.hasDatabase()) {
                throw wanted.name().noDatabase();
            }
            return new Registration(wanted, mode, true, false);
        }
        CatalogTable real = Definitions.of(wanted.name(), found.get());
        TableFit fit = new TableFit(real, wanted);
        fit.require(mode);
        List<TableColumn> columns = fit.columns();
        Registration registration = new Registration(
                wanted, mode, false, !columns.equals(real.schema().columns()));
        if (!registration.replaces()) {
            Map<List<String>, String> written = WrittenPartitions.of(wanted, files);
            for (Partition partition : calls.partitions(List.copyOf(written.keySet()))) {
                requireShows(Definitions.of(real, partition), partition.values(), written, real, columns);
            }
        }
        return registration;
    }

    FollowUp asFollowUp() {
        return FollowUp.of(KIND, this);
    }

    /** Whether the partitions that are written hold nothing else afterwards. */
    boolean replaces() {
        return mode.replacesAll() || mode == SinkMode.OVERWRITE_PARTITIONS;
    }

    /** Changing the partition to show the new rows would hide or break its earlier ones. */
    private static void requireShows(
            CatalogTable partition,
            List<String> values,
            Map<List<String>, String> written,
            CatalogTable table,
            List<TableColumn> columns) {
        String remedy = ". Drop the partition, or say 'mode: overwrite_partitions' to replace it.";
        if (!Locations.spelling(partition.location()).equals(written.get(values))) {
            throw TableKinds.refusal(
                    table,
                    "add to",
                    "its partition " + values + " is at " + partition.location() + ", so rows added at "
                            + written.get(values) + " would not show" + remedy);
        }
        if (!partition.serDe().equals(table.serDe())
                || !TableFit.grewFrom(columns, partition.schema().columns())) {
            throw TableKinds.refusal(
                    table, "add to", "its partition " + values + " has a format or columns of its own" + remedy);
        }
    }
}
