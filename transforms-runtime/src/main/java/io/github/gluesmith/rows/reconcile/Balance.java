package io.github.gluesmith.rows.reconcile;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/**
 * The row counts of one source, split or sink in a run.
 *
 * @param isReconciled whether independent counts have confirmed them
 */
public record Balance(Kind kind, String name, boolean isReconciled, List<Count> counts) {

    public enum Kind {
        SOURCE,
        SPLIT,
        SINK
    }

    /** One count, whose {@code key} is in snake_case. */
    public record Count(String key, long value) {}

    public Balance {
        counts = List.copyOf(counts);
    }

    /** The line for the run's log. */
    public String describe() {
        String subject = kind.name().toLowerCase(Locale.ROOT) + " '" + name + "'";
        String values = counts.stream()
                .map(count -> String.format(Locale.ROOT, " %s=%d", count.key(), count.value()))
                .collect(joining());
        return isReconciled
                ? "Reconciled " + subject + ":" + values
                : "Did not reconcile " + subject + ", as its row count does not follow from the sinks'"
                        + (counts.isEmpty() ? "" : ":" + values);
    }
}
