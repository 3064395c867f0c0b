package io.github.gluesmith.io.sink;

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
 * Everything that publishing a run takes, so that any later run can finish it. A copy sits in each of the run's sinks.
 *
 * @param work the same for two runs of one job on the same parameters and input files
 * @param sinks in the order in which their turns are claimed; winning the last one is the commit
 */
record CommitPlan(int version, String run, String work, List<Change> sinks) {

    static final int VERSION = 1;

    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * One sink's part.
     *
     * @param moves the name in the sink of each staged file
     * @param deletes the earlier files that are replaced
     */
    record Change(
            String name,
            String path,
            long turn,
            long rows,
            Map<String, String> moves,
            List<String> deletes,
            List<FollowUp> followUps) {

        Change withPath(String newPath) {
            return new Change(name, newPath, turn, rows, moves, deletes, followUps);
        }
    }

    Change last() {
        return sinks.get(sinks.size() - 1);
    }

    byte[] toJson() {
        try {
            return JSON.writeValueAsBytes(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static CommitPlan fromJson(byte[] json, String file) {
        try {
            JsonNode plan = JSON.readTree(json);
            if (plan.path("version").asInt() > VERSION) {
                throw new ProblemException("Cannot finish the unpublished run in " + file
                        + ": a newer Gluesmith wrote it. Run the job with that version.");
            }
            if (!plan.path("sinks").has(0)) {
                throw new IOException("The plan has no sinks");
            }
            return JSON.treeToValue(plan, CommitPlan.class);
        } catch (IOException e) {
            throw new ProblemException(
                    Position.NONE,
                    "Cannot read " + file + ", the plan of a run that was not fully published. Restore the file.",
                    e);
        }
    }
}
