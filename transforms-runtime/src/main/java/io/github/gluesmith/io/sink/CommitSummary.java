package io.github.gluesmith.io.sink;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/**
 * What one run has published to one sink. Unlike the {@link CommitPlan}, it outlives the run.
 *
 * @param run as in the run's plan
 * @param files the names in the sink of the run's files
 * @param definition as in {@link RunIdentity}, like {@code inputs}
 * @param checkpoints the position of each incremental source after the run
 */
public record CommitSummary(
        int version,
        String run,
        long rowCount,
        List<String> files,
        String definition,
        Map<String, Map<String, String>> inputs,
        List<Checkpoint> checkpoints) {

    static final int VERSION = 1;

    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    /**
     * An incremental source, as the job's state has it.
     *
     * @param startFrom what the job file said, or empty
     * @param runId the last run that read any of its files, or empty
     * @param time when that run started, in ISO 8601, or empty
     */
    public record Checkpoint(String key, String path, String startFrom, String runId, String time) {}

    byte[] toJson() {
        try {
            return JSON.writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static CommitSummary parseJson(byte[] json, Folder file) {
        try {
            JsonNode tree = JSON.readTree(json);
            if (tree.path("version").asInt() > VERSION) {
                throw new ProblemException(
                        "Cannot read the commit summary " + file + ": a newer Gluesmith wrote it. Use that version.");
            }
            if (!tree.isObject()) {
                throw new IOException("Expected a JSON object");
            }
            return JSON.treeToValue(tree, CommitSummary.class);
        } catch (IOException e) {
            throw new ProblemException(
                    Position.NONE,
                    "Cannot read the commit summary " + file + ", which is damaged. Restore or delete it. "
                            + "Without it, a retry of its run publishes the rows again.",
                    e);
        }
    }
}
