package io.github.gluesmith.plugin.release.plan;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.plugin.release.store.Outline;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the steps and schemas of two releases differ. */
final class OutlineChanges {
    private OutlineChanges() {}

    static List<Change> between(Outline old, Outline next) {
        List<Change> changes = new ArrayList<>();
        Change.keysOf(old.steps(), next.steps())
                .forEach(block -> changes.addAll(compare(
                        Change.Part.STEPS,
                        block,
                        old.steps().get(block),
                        next.steps().get(block))));
        next.schemas().forEach((sink, columns) -> {
            String block = "columns of " + sink;
            Map<String, String> before = old.schemas().get(sink);
            if (before == null && old.steps().containsKey("sink " + sink)) {
                changes.add(Change.ofProject(Change.Part.SCHEMAS, block, "(not known)", Outline.text(columns)));
                return;
            }
            changes.addAll(compare(Change.Part.SCHEMAS, block, before, columns));
            if (before != null && !order(before, columns).equals(order(columns, before))) {
                changes.add(Change.ofProject(
                        Change.Part.SCHEMAS, "order of the " + block, order(before, columns), order(columns, before)));
            }
        });
        return changes;
    }

    /** A table keeps the columns that {@code old} has added, and refuses the rows of a release that lacks them. */
    static List<String> warningsOfTables(Outline old, Outline next) {
        List<String> warnings = new ArrayList<>();
        next.schemas().forEach((sink, columns) -> {
            Map<String, String> settings = next.steps().getOrDefault("sink " + sink, Map.of());
            List<String> lacking = old.schemas().getOrDefault(sink, Map.of()).keySet().stream()
                    .filter(column -> !columns.containsKey(column))
                    .toList();
            if (settings.containsKey(TableName.KEY)
                    && !Boolean.parseBoolean(settings.get("allowMissingColumns"))
                    && !lacking.isEmpty()) {
                warnings.add("The sink '" + sink + "' will lack " + Hints.list(lacking)
                        + ". If a run has added that to " + settings.get(TableName.KEY)
                        + ", the next is refused until you drop it from the table.");
            }
        });
        return warnings;
    }

    /** A block that comes or goes is one change, and one that stays has a change for each entry that differs. */
    private static List<Change> compare(
            Change.Part part, String block, @Nullable Map<String, String> before, @Nullable Map<String, String> after) {
        if (before == null || after == null) {
            return List.of(Change.ofProject(
                    part,
                    block,
                    before == null ? null : Outline.text(before),
                    after == null ? null : Outline.text(after)));
        }
        return Change.keysOf(before, after)
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> Change.ofProject(part, block + ", " + key, before.get(key), after.get(key)))
                .toList();
    }

    private static String order(Map<String, String> columns, Map<String, String> alsoIn) {
        return columns.keySet().stream().filter(alsoIn::containsKey).collect(joining(", "));
    }
}
