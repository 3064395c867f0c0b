package io.github.gluesmith.it.aws;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Glue's paging, with pages of two items, or of a third of a long list, so that every test needs several. */
final class Page {

    private static final int SIZE = 2;

    private Page() {}

    /** Takes the {@code most} items that a request may ask for. */
    static <T> Map<String, ?> of(String key, int most, List<T> all, Predicate<T> filter, JsonNode request) {
        int asked = request.path("MaxResults").asInt(most);
        Refusal.requireValid(asked >= 1 && asked <= most, "MaxResults must be 1 to " + most);
        int from = request.path("NextToken").asInt();
        int end = Math.min(all.size(), from + Math.min(asked, Math.max(SIZE, all.size() / 3)));
        List<T> items =
                all.subList(Math.min(from, end), end).stream().filter(filter).toList();
        return end == all.size() ? Map.of(key, items) : Map.of(key, items, "NextToken", Integer.toString(end));
    }
}
