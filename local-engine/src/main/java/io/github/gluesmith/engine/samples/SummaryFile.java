package io.github.gluesmith.engine.samples;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.gluesmith.rows.reconcile.Balance;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.pipeline.RunSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** A run's {@code summary.json}: each sink's rows and warnings, the errors of each source and step, and the row reconciliation. */
final class SummaryFile {

    private SummaryFile() {}

    static void write(Job job, RunSummary summary, Path folder) throws IOException {
        ObjectMapper json = new ObjectMapper();
        ObjectNode root = json.createObjectNode().put("job", job.spec().name());
        ObjectNode sinks = root.putObject("sinks");
        summary.rows().forEach((sink, rows) -> {
            ArrayNode warnings = sinks.putObject(sink).put("rows", rows).putArray("warnings");
            summary.warnings().stream()
                    .filter(warning -> warning.sink().equals(sink))
                    .forEach(warning -> warnings.addObject()
                            .put("check", warning.check())
                            .put("count", warning.count())
                            .put("message", warning.problem().toString()));
        });
        ObjectNode steps = root.putObject("steps");
        Stream.concat(
                        job.sources().stream().map(Job.Source::name),
                        job.steps().stream().map(Job.StepCall::name))
                .forEach(step ->
                        steps.putObject(step).put("errors", summary.errors().getOrDefault(step, 0L)));
        ArrayNode reconciliation = root.putArray("reconciliation");
        for (Balance balance : summary.balances()) {
            ObjectNode entry = reconciliation
                    .addObject()
                    .put(balance.kind().name().toLowerCase(Locale.ROOT), balance.name())
                    .put("reconciled", balance.isReconciled());
            balance.counts().forEach(count -> entry.put(count.key(), count.value()));
        }
        json.writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("summary.json").toFile(), root);
    }
}
