package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.rows.check.Finding;
import io.github.gluesmith.rows.reconcile.Balance;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a run did.
 *
 * @param rows the rows written, by sink
 * @param errors the error records, by source and step
 * @param warnings the checks that failed, and only warn
 * @param balances the row reconciliation
 */
public record RunSummary(
        Map<String, Long> rows, Map<String, Long> errors, List<Finding> warnings, List<Balance> balances) {

    /** The outcome of a run that has staged nothing itself. */
    public static RunSummary of(Map<String, Long> rows) {
        return new RunSummary(rows, Map.of(), List.of(), List.of());
    }

    /** The outcome of a {@code pipeline} that has written {@code staged}. */
    public static RunSummary of(Map<String, Staged> staged, Pipeline pipeline) {
        Map<String, Long> rows = new LinkedHashMap<>();
        staged.forEach((sink, files) -> rows.put(sink, files.rows()));
        return new RunSummary(
                rows, pipeline.sinks().errorCounts(), pipeline.sinks().findings(), pipeline.getBalances());
    }

    /** For the run's log. */
    public List<String> lines() {
        return Stream.of(
                        balances.stream().map(Balance::describe),
                        rows.entrySet().stream().map(sink -> line("Sink '%s': %,d row%s", sink)),
                        errors.entrySet().stream().map(step -> line("'%s' has %,d error record%s", step)))
                .flatMap(lines -> lines)
                .toList();
    }

    private static String line(String format, Map.Entry<String, Long> count) {
        return String.format(Locale.ROOT, format, count.getKey(), count.getValue(), count.getValue() == 1 ? "" : "s");
    }
}
