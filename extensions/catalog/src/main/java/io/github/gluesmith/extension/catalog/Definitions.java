package io.github.gluesmith.extension.catalog;

import static java.util.Objects.requireNonNullElse;

import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableName;
import io.github.gluesmith.spec.table.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.SerDeInfo;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Turns the SDK's tables, in which anything may be null, into ours and back. It needs no Spark, so the plugin uses it. */
public final class Definitions {

    static final String EXTERNAL = "EXTERNAL_TABLE";
    static final String LINK = "RESOURCE_LINK";
    static final String HEADER_LINES = "skip.header.line.count";
    static final String CLASSIFICATION = "classification";

    /** Where Athena's own DDL puts them. The others are the SerDe's. */
    private static final Set<String> OF_THE_TABLE = Set.of("EXTERNAL", CLASSIFICATION, HEADER_LINES);

    private Definitions() {}

    public static CatalogTable of(TableName name, Table table) {
        StorageDescriptor storage = orEmpty(table.storageDescriptor());
        return new CatalogTable(
                name,
                table.targetTable() == null ? text(table.tableType()) : LINK,
                new TableSchema(columns(storage.columns()), columns(table.partitionKeys())),
                text(storage.location()),
                text(storage.inputFormat()),
                text(serDe(storage).serializationLibrary()),
                merged(storage.parameters(), serDe(storage).parameters(), table.parameters()),
                requireNonNullElse(storage.numberOfBuckets(), 0));
    }

    /** {@code table} as it is for one partition, which may have storage settings and columns of its own. */
    static CatalogTable of(CatalogTable table, Partition partition) {
        StorageDescriptor storage = orEmpty(partition.storageDescriptor());
        return new CatalogTable(
                table.name(),
                table.kind(),
                new TableSchema(columns(storage.columns()), table.schema().partitionKeys()),
                text(storage.location()),
                requireNonNullElse(storage.inputFormat(), table.inputFormat()),
                requireNonNullElse(serDe(storage).serializationLibrary(), table.serDe()),
                merged(table.properties(), serDe(storage).parameters(), Map.of()),
                table.buckets());
    }

    static TableInput toCreate(CatalogTable table) {
        Map<String, String> ofTable = new HashMap<>(table.properties());
        Map<String, String> ofSerDe = new HashMap<>(table.properties());
        ofTable.keySet().retainAll(OF_THE_TABLE);
        ofSerDe.keySet().removeAll(OF_THE_TABLE);
        return TableInput.builder()
                .name(table.name().table())
                .tableType(table.kind())
                .parameters(ofTable)
                .partitionKeys(changed(List.of(), table.schema().partitionKeys()))
                .storageDescriptor(storage -> storage.columns(
                                changed(List.of(), table.schema().columns()))
                        .location(table.location())
                        .inputFormat(table.inputFormat())
                        .outputFormat(SerDe.of(table.serDe()).orElseThrow().outputFormat)
                        .serdeInfo(serDe ->
                                serDe.serializationLibrary(table.serDe()).parameters(ofSerDe)))
                .build();
    }

    /** UpdateTable resets what it is not given, so all that others have set goes back with the new columns. */
    static TableInput toUpdate(Table table, List<TableColumn> columns) {
        return TableInput.builder()
                .name(table.name())
                .description(table.description())
                .owner(table.owner())
                .lastAccessTime(table.lastAccessTime())
                .lastAnalyzedTime(table.lastAnalyzedTime())
                .retention(table.retention())
                .tableType(table.tableType())
                .parameters(table.parameters())
                .partitionKeys(table.partitionKeys())
                .storageDescriptor(with(table.storageDescriptor(), columns))
                .build();
    }

    /** {@code storage} with {@code columns}, which start with its own. Those keep their comments and parameters. */
    static StorageDescriptor with(StorageDescriptor storage, List<TableColumn> columns) {
        return storage.toBuilder().columns(changed(storage.columns(), columns)).build();
    }

    private static List<Column> changed(List<Column> earlier, List<TableColumn> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> (i < earlier.size()
                                ? earlier.get(i).toBuilder()
                                : Column.builder().name(columns.get(i).name()))
                        .type(columns.get(i).type())
                        .build())
                .toList();
    }

    private static List<TableColumn> columns(List<Column> columns) {
        // Iceberg keeps the columns of its earlier schemas in the list.
        return columns.stream()
                .filter(column -> !"false".equals(column.parameters().get("iceberg.field.current")))
                .map(column -> new TableColumn(column.name(), text(column.type())))
                .toList();
    }

    private static Map<String, String> merged(
            Map<String, String> weakest, Map<String, String> middle, Map<String, String> strongest) {
        Map<String, String> all = new HashMap<>();
        Stream.of(weakest, middle, strongest).forEach(some -> some.forEach((key, value) -> all.put(key, text(value))));
        return all;
    }

    private static StorageDescriptor orEmpty(@Nullable StorageDescriptor storage) {
        return requireNonNullElse(storage, StorageDescriptor.builder().build());
    }

    private static SerDeInfo serDe(StorageDescriptor storage) {
        return requireNonNullElse(storage.serdeInfo(), SerDeInfo.builder().build());
    }

    private static String text(@Nullable String value) {
        return requireNonNullElse(value, "");
    }
}
