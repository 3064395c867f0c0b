package io.github.gluesmith.plugin.release.store;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.glue.Secrets;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.job.JobSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a job does, for a plan to show old beside new. Each map holds blocks by their names, and each block its
 * entries, all in the job's own order.
 *
 * @param steps the parameters, sources, steps and sinks, with their settings as typed
 * @param schemas the types of each sink's columns, for the sinks where validation could tell
 */
public record Outline(Map<String, Map<String, String>> steps, Map<String, Map<String, String>> schemas) {

    public static final Outline NONE = new Outline(Map.of(), Map.of());

    public static Outline of(JobSpec job, List<Reply.SinkSchema> checked) {
        Map<String, Map<String, String>> steps = new LinkedHashMap<>();
        job.parameters().forEach((name, parameter) -> {
            Map<String, String> entries = new LinkedHashMap<>();
            parameter.type().ifPresent(type -> entries.put("type", type.name().toLowerCase(Locale.ROOT)));
            parameter.defaultValue().ifPresent(value -> entries.put("default", value.text()));
            parameter.expr().ifPresent(value -> entries.put("expr", value.text()));
            steps.put("parameter " + name, entries);
        });
        job.sources()
                .forEach(block -> steps.put(
                        "source " + block.name(), entries(block.settings().without("sample"))));
        job.steps().forEach(block -> steps.put("step " + block.name(), entries(block.settings())));
        job.sinks().forEach(block -> steps.put("sink " + block.name(), entries(block.settings())));
        Map<String, Map<String, String>> schemas = new LinkedHashMap<>();
        checked.stream()
                .filter(schema -> schema.job().equals(job.name()))
                .forEach(schema -> schemas.put(schema.sink(), schema.columns()));
        return new Outline(steps, schemas);
    }

    private static Map<String, String> entries(Node.Mapping settings) {
        Map<String, String> entries = new LinkedHashMap<>();
        settings.entries().forEach(entry -> entries.put(entry.name(), Secrets.hide(entry.name(), text(entry.value()))));
        return entries;
    }

    private static String text(Node node) {
        return switch (node) {
            case Node.Mapping mapping -> text(entries(mapping));
            case Node.Sequence list -> list.items().stream().map(Outline::text).collect(joining(", ", "[", "]"));
            default -> ((Node.Scalar) node).text();
        };
    }

    /** A block on one line. */
    public static String text(Map<String, String> entries) {
        return entries.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(joining(", ", "{", "}"));
    }
}
