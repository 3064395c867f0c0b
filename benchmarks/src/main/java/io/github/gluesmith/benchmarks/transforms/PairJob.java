package io.github.gluesmith.benchmarks.transforms;

import io.github.gluesmith.benchmarks.Benchmarks;
import io.github.gluesmith.benchmarks.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * A job that reads an {@link Input}, takes some steps and writes each frame of the last as Parquet.
 *
 * @param keys the keys of the last step's frames, or none if it gives one frame
 */
public record PairJob(String name, List<String> steps, List<String> keys) {

    /** Makes the inputs and, for each, a project with all the jobs. Bundles the small one's. */
    public static void main(String[] args) throws IOException {
        try (SparkSession spark = Benchmarks.quietSession()) {
            Stream.of(Input.values()).forEach(input -> input.prepare(spark));
        }
        for (Input input : Input.values()) {
            Project project = Project.withPlugin(input.project());
            for (PairJob job :
                    Pair.all().stream().flatMap(pair -> pair.job().stream()).toList()) {
                project.write("src/main/glue/" + job.name + ".yaml", job.text(input));
            }
        }
        Project.existing(Input.SMALL.project()).download("glue:bundle");
    }

    /** The bundle would ask KMS or Secrets Manager for its key. A local run has its own. */
    boolean callsAws() {
        return mentions("kms_key_arn") || mentions("secret_id");
    }

    /** The sinks' names, which are also their folders below the parameter {@code out}. */
    List<String> sinks() {
        return keys.isEmpty() ? List.of("result") : keys;
    }

    private boolean mentions(String word) {
        return steps.stream().anyMatch(step -> step.contains(word));
    }

    private String text(Input sample) {
        List<String> lines = new ArrayList<>(List.of("parameters: {in: {}, out: {}}", "sources:"));
        lines.add("  rows: {format: parquet, path: '${in}', sample: '%s'}".formatted(sample.folder()));
        if (mentions("codes")) {
            lines.add("  codes: {format: parquet, path: '%1$s', sample: '%1$s'}".formatted(Input.codesFolder()));
        }
        lines.add("steps:");
        for (int i = 0; i < steps.size(); i++) {
            lines.add("  step%d: {%s}".formatted(i, steps.get(i)));
        }
        lines.add("sinks:");
        for (String sink : sinks()) {
            String frame = "step" + (steps.size() - 1) + (keys.isEmpty() ? "" : "." + sink);
            lines.add("  %1$s: {input: %2$s, format: parquet, path: '${out}/%1$s'}".formatted(sink, frame));
        }
        return String.join("\n", lines) + "\n";
    }
}
