package io.github.gluesmith.it.aws;

import static io.github.gluesmith.it.aws.Refusal.requireValid;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One table's partitions. A batch has a limit, and tells of each item that failed in a successful reply. */
final class StandInPartitions {

    private final Map<JsonNode, ObjectNode> byValues = new LinkedHashMap<>();

    private final Map<String, String> failing;

    StandInPartitions(Map<String, String> failing) {
        this.failing = failing;
    }

    Map<String, ?> perform(String action, ObjectNode request, JsonNode table) {
        return switch (action) {
            case "glue:GetPartitions" -> list(request);
            case "glue:BatchGetPartition" -> get(limited(request, "PartitionsToGet", 0, 1000));
            case "glue:BatchCreatePartition" ->
                each(
                        limited(request, "PartitionInputList", 0, 100),
                        "Values",
                        "AlreadyExistsException",
                        input -> byValues.putIfAbsent(input.get("Values"), stored(input, table)) == null);
            case "glue:BatchUpdatePartition" ->
                each(
                        limited(request, "Entries", 1, 100),
                        "PartitionValueList",
                        "EntityNotFoundException",
                        entry -> byValues.replace(
                                        entry.get("PartitionValueList"), stored(entry.get("PartitionInput"), table))
                                != null);
            case "glue:BatchDeletePartition" ->
                each(
                        limited(request, "PartitionsToDelete", 0, 25),
                        "Values",
                        "EntityNotFoundException",
                        key -> byValues.remove(key.get("Values")) != null);
            default -> throw Refusal.of("UnknownOperationException", "The stand-in has no " + action);
        };
    }

    private Map<String, ?> list(ObjectNode request) {
        requireValid(!request.has("Expression") && !request.has("Segment"), "The stand-in lists all partitions only");
        List<ObjectNode> all =
                byValues.values().stream().map(ObjectNode::deepCopy).toList();
        if (request.path("ExcludeColumnSchema").asBoolean()) {
            all.forEach(partition -> partition.withObject("/StorageDescriptor").remove("Columns"));
        }
        return Page.of("Partitions", 1000, all, _ -> true, request);
    }

    /** Leaves the last key of a long request unprocessed, as the service may. */
    private Map<String, ?> get(JsonNode keys) {
        List<JsonNode> found = new ArrayList<>();
        List<JsonNode> unprocessed = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            ObjectNode partition = byValues.get(keys.get(i).get("Values"));
            if (i > 1 && i == keys.size() - 1) {
                unprocessed.add(keys.get(i));
            } else if (partition != null) {
                found.add(partition);
            }
        }
        return Map.of("Partitions", found, "UnprocessedKeys", unprocessed);
    }

    private Map<String, ?> each(JsonNode items, String values, String usualCode, Predicate<JsonNode> succeeds) {
        List<Map<String, ?>> errors = new ArrayList<>();
        for (JsonNode item : items) {
            String injected = failing.get(item.path(values).path(0).asText());
            if (injected != null || !succeeds.test(item)) {
                String code = injected == null ? usualCode : injected;
                errors.add(Map.of(
                        values.equals("Values") ? "PartitionValues" : values,
                        item.get(values),
                        "ErrorDetail",
                        Map.of("ErrorCode", code, "ErrorMessage", code)));
            }
        }
        return Map.of("Errors", errors);
    }

    private static JsonNode limited(ObjectNode request, String list, int least, int most) {
        int size = request.path(list).size();
        requireValid(size >= least && size <= most, list + " must have " + least + " to " + most + " items");
        return request.path(list);
    }

    private static ObjectNode stored(JsonNode input, JsonNode table) {
        requireValid(
                input.path("Values").size() == table.path("PartitionKeys").size(),
                "The number of partition keys do not match the number of partition values");
        input.path("Values")
                .forEach(value -> requireValid(
                        value.asText().matches("(?s).{1,1024}"), "A value must have 1 to 1024 characters"));
        ObjectNode partition = input.deepCopy();
        return partition
                .put("DatabaseName", table.path("DatabaseName").asText())
                .put("TableName", table.path("Name").asText());
    }
}
