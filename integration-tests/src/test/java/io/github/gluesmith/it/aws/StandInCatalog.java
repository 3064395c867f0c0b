package io.github.gluesmith.it.aws;

import static io.github.gluesmith.it.aws.Refusal.requireValid;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The Data Catalog's databases and tables. Names are folded to lower case, and each update makes a new version. */
final class StandInCatalog {

    private record Database(ObjectNode definition, Map<String, Table> tables) {}

    private record Table(ObjectNode definition, StandInPartitions partitions) {}

    /** The error codes of the partition values that can't be written. */
    final Map<String, String> failing = new ConcurrentHashMap<>();

    private final Map<String, Database> databases = new TreeMap<>();

    static boolean answers(String action) {
        return action.matches("glue:\\w*(Database|Table|Partition)s?");
    }

    synchronized Map<String, ?> perform(String action, ObjectNode request) {
        return switch (action) {
            case "glue:CreateDatabase" -> createDatabase((ObjectNode) request.get("DatabaseInput"));
            case "glue:GetDatabase" ->
                Map.of("Database", database(request.path("Name")).definition());
            case "glue:GetDatabases" ->
                Page.of(
                        "DatabaseList",
                        100,
                        databases.values().stream().map(Database::definition).toList(),
                        _ -> true,
                        request);
            case "glue:DeleteDatabase" -> {
                databases.values().remove(database(request.path("Name")));
                yield Map.of();
            }
            case "glue:CreateTable" -> createTable(request);
            case "glue:GetTable" ->
                Map.of("Table", table(request, request.path("Name")).definition());
            case "glue:GetTables" ->
                Page.of(
                        "TableList",
                        100,
                        tables(request).values().stream().map(Table::definition).toList(),
                        _ -> true,
                        request);
            case "glue:UpdateTable" -> updateTable(request);
            case "glue:DeleteTable" -> {
                tables(request).values().remove(table(request, request.path("Name")));
                yield Map.of();
            }
            default -> {
                Table table = table(request, request.path("TableName"));
                yield table.partitions().perform(action, request, table.definition());
            }
        };
    }

    private Map<String, ?> createDatabase(ObjectNode input) {
        String name = folded(input.path("Name"));
        if (databases.putIfAbsent(name, new Database(input.put("Name", name), new TreeMap<>())) != null) {
            throw Refusal.of("AlreadyExistsException", "Database already exists.");
        }
        return Map.of();
    }

    private Map<String, ?> createTable(ObjectNode request) {
        Table table = new Table(stored(request, 0), new StandInPartitions(failing));
        if (tables(request).putIfAbsent(folded(request.at("/TableInput/Name")), table) != null) {
            throw Refusal.of("AlreadyExistsException", "Table already exists.");
        }
        return Map.of();
    }

    /** Replaces the whole table, unless the request names a version that is no longer the latest. */
    private Map<String, ?> updateTable(ObjectNode request) {
        JsonNode name = request.at("/TableInput/Name");
        Table table = table(request, name);
        int version = table.definition().path("VersionId").asInt();
        if (request.path("VersionId").asInt(version) != version) {
            throw Refusal.of("ConcurrentModificationException", "Update table failed due to concurrent modifications.");
        }
        tables(request).put(folded(name), new Table(stored(request, version + 1), table.partitions()));
        return Map.of();
    }

    private static ObjectNode stored(ObjectNode request, int version) {
        ObjectNode table = request.get("TableInput").deepCopy();
        requireValid(table.path("Name").asText().matches(".{1,255}"), "Name must be one line of 1 to 255 characters");
        for (JsonNode columns : List.of(table.at("/StorageDescriptor/Columns"), table.path("PartitionKeys"))) {
            for (JsonNode column : columns) {
                requireValid(column.path("Name").asText().matches(".{1,255}"), "Invalid column name");
                requireValid(column.path("Type").asText().length() <= 131_072, "A column's type is too long");
                ((ObjectNode) column).put("Name", folded(column.path("Name")));
            }
        }
        return table.put("Name", folded(table.path("Name")))
                .put("DatabaseName", folded(request.path("DatabaseName")))
                .put("CatalogId", AwsStandIn.ACCOUNT)
                .put("IsRegisteredWithLakeFormation", false)
                .put("UpdateTime", System.currentTimeMillis() / 1000.0)
                .put("VersionId", Integer.toString(version));
    }

    private Database database(JsonNode name) {
        return Optional.ofNullable(databases.get(folded(name)))
                .orElseThrow(() -> Refusal.of("EntityNotFoundException", "Database " + folded(name) + " not found."));
    }

    private Map<String, Table> tables(ObjectNode request) {
        return database(request.path("DatabaseName")).tables();
    }

    private Table table(ObjectNode request, JsonNode name) {
        return Optional.ofNullable(tables(request).get(folded(name)))
                .orElseThrow(() -> Refusal.of("EntityNotFoundException", "Entity Not Found"));
    }

    private static String folded(JsonNode name) {
        return name.asText().toLowerCase(Locale.ROOT);
    }
}
