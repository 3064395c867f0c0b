package io.github.gluesmith.it.aws;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** A new database, for one test. */
public final class TestDatabase {
    private final GlueClient glue;
    private final String databaseName;

    TestDatabase(GlueClient glue, String name) {
        this.glue = glue;
        this.databaseName = name;
        glue.createDatabase(create -> create.databaseInput(database -> database.name(name)));
    }

    public String name() {
        return databaseName;
    }

    /** Creates a table as a crawler does for CSV files with a header. Columns are given as "name type". */
    public void crawl(String table, String location, List<String> columns, List<String> keys) {
        Map<String, String> marks = Map.of(
                "classification", "csv",
                "delimiter", ";",
                "skip.header.line.count", "1",
                "areColumnsQuoted", "false",
                "UPDATED_BY_CRAWLER", "nightly");
        TableInput input = TableInput.builder()
                .name(table)
                .tableType("EXTERNAL_TABLE")
                .parameters(marks)
                .partitionKeys(columns(keys))
                .storageDescriptor(storage -> storage.location(location)
                        .columns(columns(columns))
                        .parameters(marks)
                        .numberOfBuckets(-1)
                        .inputFormat("org.apache.hadoop.mapred.TextInputFormat")
                        .serdeInfo(serDe -> serDe.serializationLibrary(
                                        "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe")
                                .parameters(Map.of("field.delim", ";"))))
                .build();
        glue.createTable(create -> create.databaseName(name()).tableInput(input));
    }

    /** Changes a table as somebody else would. */
    public void alter(String name, Consumer<TableInput.Builder> change) {
        Table table = table(name);
        TableInput input = TableInput.builder()
                .name(name)
                .tableType(table.tableType())
                .parameters(table.parameters())
                .partitionKeys(table.partitionKeys())
                .storageDescriptor(table.storageDescriptor())
                .applyMutation(change)
                .build();
        glue.updateTable(update -> update.databaseName(name()).tableInput(input));
    }

    public void alterStorage(String name, Consumer<StorageDescriptor.Builder> change) {
        StorageDescriptor storage = table(name).storageDescriptor().toBuilder()
                .applyMutation(change)
                .build();
        alter(name, table -> table.storageDescriptor(storage));
    }

    public void addPartition(String table, String location, String... values) {
        PartitionInput input = PartitionInput.builder()
                .values(values)
                .parameters(Map.of("owner", "somebody"))
                .storageDescriptor(table(table).storageDescriptor().toBuilder()
                        .location(location)
                        .build())
                .build();
        glue.batchCreatePartition(
                create -> create.databaseName(name()).tableName(table).partitionInputList(input));
    }

    public Table table(String name) {
        return glue.getTable(get -> get.databaseName(name()).name(name)).table();
    }

    public List<String> tables() {
        return glue.getTablesPaginator(get -> get.databaseName(name())).stream()
                .flatMap(page -> page.tableList().stream())
                .map(Table::name)
                .toList();
    }

    public List<Partition> partitions(String table) {
        return glue.getPartitionsPaginator(get -> get.databaseName(name()).tableName(table)).stream()
                .flatMap(page -> page.partitions().stream())
                .toList();
    }

    public static List<Column> columns(List<String> columns) {
        return columns.stream()
                .map(column -> column.split(" ", 2))
                .map(parts -> Column.builder().name(parts[0]).type(parts[1]).build())
                .toList();
    }

    public static List<String> texts(List<Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }
}
