package io.github.gluesmith.it.aws;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** CloudWatch Logs, as awkward as it is allowed to be: short pages, and an empty page before each full one. */
final class StandInLogs {
    private static final int PAGE = 100;

    private record Event(long timestamp, String message) {}

    private final Map<String, Map<String, List<Event>>> groups = new HashMap<>();
    private long lastTime;
    private int day;

    synchronized void write(String group, String stream, String line) {
        lastTime = Math.max(lastTime + 1, System.currentTimeMillis());
        groups.computeIfAbsent(group, name -> new TreeMap<>())
                .computeIfAbsent(stream, name -> new ArrayList<>())
                .add(new Event(lastTime, line + "\n"));
    }

    synchronized void expireTokens() {
        day++;
    }

    /** Gives one stream to a page. */
    synchronized Map<String, ?> describeStreams(ObjectNode request) {
        String prefix = request.path("logStreamNamePrefix").asText();
        require(!request.has("logStreamNamePrefix") || prefix.matches("[^:*]{1,512}"), "Invalid logStreamNamePrefix");
        List<Map<String, String>> streams = streams(request).keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> Map.of("logStreamName", name))
                .toList();
        int from = request.path("nextToken").asInt();
        return from + 1 < streams.size()
                ? Map.of("logStreams", List.of(streams.get(from)), "nextToken", Integer.toString(from + 1))
                : Map.of("logStreams", streams.stream().skip(from).toList());
    }

    synchronized Map<String, ?> deleteStream(ObjectNode request) {
        events(request);
        streams(request).remove(request.path("logStreamName").asText());
        return Map.of();
    }

    /** A token counts half pages: event {@code n} is behind token {@code 2n + 1}, and {@code 2n} is the empty page. */
    synchronized Map<String, ?> getEvents(ObjectNode request) {
        require(request.path("startFromHead").asBoolean(), "Reading forward needs startFromHead");
        List<Event> events = events(request).stream()
                .filter(event -> event.timestamp() >= request.path("startTime").asLong())
                .toList();
        String[] dayAndToken = request.path("nextToken").asText(day + "/0").split("/", -1);
        require(Integer.parseInt(dayAndToken[0]) == day, "The specified nextToken is invalid.");
        int token = Integer.parseInt(dayAndToken[1]);
        int from = token / 2;
        if (token % 2 == 0) {
            return page(List.of(), from == events.size() ? token : token + 1);
        }
        int to = Math.min(from + PAGE, events.size());
        return page(events.subList(from, to), 2 * to);
    }

    private Map<String, ?> page(List<Event> events, int nextToken) {
        return Map.of("events", events, "nextForwardToken", day + "/" + nextToken);
    }

    private Map<String, List<Event>> streams(ObjectNode request) {
        return named(groups, request.path("logGroupName").asText());
    }

    private List<Event> events(ObjectNode request) {
        return named(streams(request), request.path("logStreamName").asText());
    }

    private static <T> T named(Map<String, T> all, String name) {
        if (!all.containsKey(name)) {
            throw Refusal.of("ResourceNotFoundException", name + " does not exist.");
        }
        return all.get(name);
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw Refusal.of("InvalidParameterException", message);
        }
    }
}
