package io.github.gluesmith.it.aws;

import static io.github.gluesmith.it.aws.Refusal.requireValid;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The tags of Glue's jobs and triggers, by resources such as {@code job/zips}. */
final class StandInTags {

    private final Map<String, Map<String, String>> tags = new HashMap<>();

    synchronized void create(String resource, JsonNode request) {
        tags.put(resource, checked(AwsStandIn.strings(request.path("Tags"))));
    }

    synchronized void delete(String resource) {
        tags.remove(resource);
    }

    synchronized boolean has(String resource, Map<String, String> wanted) {
        return tags.get(resource).entrySet().containsAll(wanted.entrySet());
    }

    synchronized Map<String, ?> get(JsonNode request) {
        return Map.of("Tags", Map.copyOf(of(request)));
    }

    synchronized Map<String, ?> add(JsonNode request) {
        Map<String, String> merged = new HashMap<>(of(request));
        merged.putAll(AwsStandIn.strings(request.path("TagsToAdd")));
        of(request).putAll(checked(merged));
        return Map.of();
    }

    synchronized Map<String, ?> remove(JsonNode request) {
        request.path("TagsToRemove").forEach(key -> of(request).remove(key.asText()));
        return Map.of();
    }

    private Map<String, String> of(JsonNode request) {
        String arn = request.path("ResourceArn").asText();
        return Optional.ofNullable(tags.get(arn.split(":", 6)[5]))
                .orElseThrow(() -> Refusal.of("EntityNotFoundException", "Resource not found."));
    }

    private static Map<String, String> checked(Map<String, String> tags) {
        requireValid(tags.size() <= 50, "More than 50 tags");
        tags.forEach((key, value) ->
                requireValid(key.matches("(?!aws).{1,128}") && value.length() <= 256, "Invalid tag " + key));
        return tags;
    }
}
