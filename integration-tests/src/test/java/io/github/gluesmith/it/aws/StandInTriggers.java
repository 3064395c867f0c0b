package io.github.gluesmith.it.aws;

import static io.github.gluesmith.it.aws.Refusal.requireValid;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Glue's triggers. After each change, one is in transition until it has been seen so, and takes no other change. */
final class StandInTriggers {

    private static final String GONE = "";

    /** Six fields, with a question mark for just one of the two days. */
    private static final Pattern CRON = Pattern.compile("cron\\(\\S+ \\S+ (\\? \\S+ [^? ]+|[^? ]+ \\S+ \\?) \\S+\\)");

    private final Map<String, ObjectNode> triggers = new TreeMap<>();
    private final Map<String, String> nextStates = new HashMap<>();
    private final StandInTags tags;

    StandInTriggers(StandInTags tags) {
        this.tags = tags;
    }

    synchronized Map<String, ?> create(ObjectNode request) {
        String name = request.path("Name").asText();
        if (triggers.containsKey(name)) {
            throw Refusal.of("AlreadyExistsException", "Trigger with name '" + name + "' already exists");
        }
        requireValid(name.matches(".{1,255}"), "Name must be one line of 1 to 255 characters");
        check(request);
        tags.create("trigger/" + name, request);
        String state = request.path("StartOnCreation").asBoolean() ? "ACTIVATED" : "CREATED";
        triggers.put(name, request.without(List.of("Tags", "StartOnCreation")));
        return move(name, "CREATING", state);
    }

    synchronized Map<String, ?> get(ObjectNode request) {
        return Map.of("Trigger", show(request.path("Name").asText()));
    }

    /** Answers with all triggers where none starts the job. */
    synchronized Map<String, ?> list(ObjectNode request) {
        String job = request.path("DependentJobName").asText();
        Predicate<ObjectNode> starts =
                trigger -> trigger.path("Actions").findValuesAsText("JobName").contains(job);
        List<ObjectNode> all =
                List.copyOf(triggers.keySet()).stream().map(this::show).toList();
        return Page.of("Triggers", 200, all, all.stream().anyMatch(starts) ? starts : _ -> true, request);
    }

    synchronized Map<String, ?> update(ObjectNode request) {
        String name = request.path("Name").asText();
        String state = restingState(name);
        // The API doesn't promise to keep what an update leaves out.
        ObjectNode updated = find(name).deepCopy().retain("Name", "Type", "WorkflowName");
        updated.setAll((ObjectNode) request.get("TriggerUpdate"));
        check(updated);
        triggers.put(name, updated);
        return move(name, "UPDATING", state);
    }

    synchronized Map<String, ?> start(ObjectNode request) {
        String name = request.path("Name").asText();
        restingState(name);
        return move(name, "ACTIVATING", "ACTIVATED");
    }

    synchronized Map<String, ?> stop(ObjectNode request) {
        String name = request.path("Name").asText();
        requireValid(!restingState(name).equals("CREATED"), "The operation is not allowed in state: CREATED");
        return move(name, "DEACTIVATING", "DEACTIVATED");
    }

    /** Succeeds for a trigger that isn't there. */
    synchronized Map<String, ?> delete(ObjectNode request) {
        String name = request.path("Name").asText();
        return triggers.containsKey(name) ? move(name, "DELETING", GONE) : Map.of("Name", name);
    }

    private ObjectNode show(String name) {
        ObjectNode seen = find(name).deepCopy();
        String next = nextStates.remove(name);
        if (GONE.equals(next)) {
            triggers.remove(name);
            tags.delete("trigger/" + name);
        } else if (next != null) {
            find(name).put("State", next);
        }
        return seen;
    }

    private Map<String, ?> move(String name, String transition, String next) {
        find(name).put("State", transition);
        nextStates.put(name, next);
        return Map.of("Name", name);
    }

    private String restingState(String name) {
        if (nextStates.containsKey(name)) {
            throw Refusal.of(
                    "ConcurrentModificationException",
                    "Trigger is in state " + find(name).get("State"));
        }
        return find(name).path("State").asText();
    }

    private ObjectNode find(String name) {
        return Optional.ofNullable(triggers.get(name))
                .orElseThrow(() -> Refusal.of("EntityNotFoundException", "Trigger not found."));
    }

    private static void check(ObjectNode trigger) {
        String type = trigger.path("Type").asText();
        requireValid(type.matches("SCHEDULED|CONDITIONAL|ON_DEMAND|EVENT"), "Unknown type");
        int actions = trigger.path("Actions").size();
        requireValid(actions >= 1 && actions <= 50, "A trigger needs 1 to 50 actions");
        requireValid(
                !type.equals("SCHEDULED")
                        || CRON.matcher(trigger.path("Schedule").asText()).matches(),
                "Schedule is not valid");
        requireValid(
                !(type.equals("ON_DEMAND") && trigger.path("StartOnCreation").asBoolean()),
                "An on-demand trigger cannot start on creation");
    }
}
