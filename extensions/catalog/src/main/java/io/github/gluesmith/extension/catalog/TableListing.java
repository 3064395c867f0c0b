package io.github.gluesmith.extension.catalog;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.files.MissingPathException;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.run.catalog.Catalog;
import io.github.gluesmith.run.catalog.PartitionFilter;
import io.github.gluesmith.run.catalog.SourceColumns;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.Locations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import software.amazon.awssdk.services.glue.model.Partition;

/** Finds the files that Athena would read: those at the locations of the registered partitions, wherever they are. */
final class TableListing {

    private static final int PARALLEL_LISTINGS = 32;

    /** A folder, and the values of the keys for all that is in it. */
    private record Place(String location, List<String> values) {}

    private final SparkSession spark;
    private final CatalogTable table;
    private final TableLayout layout;
    private final SourceColumns columns;
    private final StructField[] keys;

    TableListing(SparkSession spark, CatalogTable table, Optional<StructType> declared) {
        this.spark = spark;
        this.table = table;
        this.layout = TableLayout.of(table);
        this.columns = SourceColumns.of(table.schema(), declared);
        this.keys = SourceColumns.struct(columns.keys()).fields();
    }

    Catalog.Found lookUp(CatalogCalls calls, Optional<PartitionFilter> filter) {
        List<Partition> all =
                keys.length == 0 ? List.of() : calls.partitions(false).toList();
        List<Partition> chosen = filter.map(some -> some.keep(spark, columns.keys(), all, this::values))
                .orElse(all);
        List<Place> places = keys.length == 0
                ? List.of(new Place(table.location(), List.of()))
                : chosen.stream().map(this::place).toList();
        String root = Locations.spelling(table.location());
        boolean isColumnar = SerDe.of(table.serDe()).orElseThrow().isColumnar();
        return new Catalog.Found(
                columns.all(),
                new TableReader(layout, table.schema(), isColumnar, () -> files(places)),
                table.location(),
                places.stream()
                        .map(Place::location)
                        .filter(location -> !Locations.spelling(location).startsWith(root))
                        .toList());
    }

    private SourceFiles files(List<Place> places) {
        Map<String, SourceFile> files = new TreeMap<>();
        Parallel.map(places, PARALLEL_LISTINGS, this::filesAt).stream()
                .flatMap(List::stream)
                .forEach(file -> files.merge(file.path().toString(), file, (first, second) -> {
                    throw TableKinds.refusal(
                            table, "read", "two partitions hold " + file.name() + ". Give each a location of its own.");
                }));
        return new SourceFiles(List.copyOf(files.values()));
    }

    private List<String> values(Partition partition) {
        if (partition.values().size() != keys.length) {
            throw TableKinds.refusal(
                    table, "read", "the partition " + partition.values() + " does not fit its keys. Drop it.");
        }
        return partition.values().stream()
                .map(value -> value.equals(WrittenPartitions.NULL) ? "" : value)
                .toList();
    }

    private Place place(Partition partition) {
        CatalogTable own = Definitions.of(table, partition);
        if (own.location().isEmpty() || !layout.equals(TableLayout.of(own.with(table.schema())))) {
            throw TableKinds.refusal(
                    table,
                    "read",
                    "the partition " + partition.values() + " has no location, or another format than the table. "
                            + "Mend it, or leave it out with 'push_down_predicate'.");
        }
        List<String> values = values(partition);
        for (int key = 0; key < keys.length; key++) {
            PartitionFilter.value(keys[key], values.get(key));
        }
        return new Place(own.location(), values);
    }

    /** S3 has no empty folders, so a location with nothing at it is one. */
    private List<SourceFile> filesAt(Place place) {
        Map<String, String> carried = new HashMap<>();
        for (int key = 0; key < keys.length; key++) {
            carried.put(TableReader.carried(key), place.values().get(key));
        }
        Map<String, String> values = Map.copyOf(carried);
        try {
            return SourceFiles.list(spark.sparkContext().hadoopConfiguration(), place.location()).files().stream()
                    .filter(file -> file.length() > 0)
                    .map(file -> new SourceFile(file.path(), file.length(), file.modified(), values))
                    .toList();
        } catch (MissingPathException e) {
            return List.of();
        }
    }
}
