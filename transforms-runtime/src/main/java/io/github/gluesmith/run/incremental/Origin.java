package io.github.gluesmith.run.incremental;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.StartFrom;
import io.github.gluesmith.spec.state.StateFolder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Where a source goes on from. Wherever a guess could repeat or lose rows, the user is asked.
 *
 * @param path in the one spelling that the state records
 * @param state absent before its first run, and after a reset
 * @param start what the user has said to read first, if it has no state
 * @param predecessors the keys that read this path before, and that the job no longer has
 */
record Origin(String path, Optional<SourceState> state, Optional<StartFrom> start, List<String> predecessors) {

    /** Ends a message that refuses to go on from a state. */
    private static final String OR_RESET = "reset the state with glue:state -Dglue.reset -Dglue.startFrom=TIME.";

    /** Finds the origin. No key among {@code inUse} is taken for an earlier name of the source. */
    static Origin of(Source source, String path, StateFolder folder, Set<String> inUse) {
        String key = IncrementalRules.keyOf(source);
        Map<String, SourceState> states = folder.sources();
        SourceState own = states.get(key);
        if (own != null) {
            requireCurrent(source, path, own);
            return new Origin(path, Optional.of(own), Optional.empty(), List.of());
        }
        List<String> predecessors = states.entrySet().stream()
                .filter(other -> !inUse.contains(other.getKey())
                        && other.getValue().path().equals(path)
                        && other.getValue().successor().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        Optional<StartFrom> ofReset = folder.resets().getOrDefault(key, Optional.empty());
        Optional<StartFrom> ofJob = source.options().find(IncrementalKeys.START_FROM);
        if (ofReset.isEmpty()) {
            states.forEach((other, earlier) -> {
                if (predecessors.contains(other)) {
                    requireNewStart(source, ofJob, other, earlier);
                }
            });
        }
        return new Origin(path, Optional.empty(), ofReset.or(() -> ofJob), predecessors);
    }

    /** A source's path: the same with or without a closing slash, and through any of the connectors for S3. */
    static String pathOf(Configuration hadoop, Job job, Source source) {
        Scalar path = job.parameters().expand(source.where());
        return source.reading(() -> Folder.at(hadoop, new Path(path.text())))
                .toString()
                .replaceFirst("(?i)^s3[an]?:", "s3:");
    }

    /** Whether reading every file is only a guess, which earlier output would speak against. */
    boolean isAssumed() {
        return state.isEmpty() && start.isEmpty();
    }

    /** The question for a source with no state, where {@code evidence} says that it has run before. */
    static ProblemException askForStart(Source source, String evidence) {
        return new ProblemException(
                source.position(),
                "Source '" + source.name() + "' has no state, but " + evidence + " Give it 'start_from: beginning' to "
                        + "read every file, or a UTC time such as 'start_from: 2027-01-31T03:00:00Z' to read only those "
                        + "changed since. Without a deploy, " + OR_RESET);
    }

    private static void requireCurrent(Source source, String path, SourceState state) {
        if (!state.path().equals(path)) {
            throw new ProblemException(
                    source.where().position(),
                    "The state of source '" + source.name() + "' is of the path " + Hints.quote(state.path())
                            + ", and its path is now " + Hints.quote(path)
                            + ", where moved files would be read again. Put the path back, give the source a new "
                            + "'transformation_ctx' and a 'start_from', or " + OR_RESET);
        }
        if (!state.successor().isEmpty()) {
            throw new ProblemException(
                    source.position(),
                    "The state of source '" + source.name() + "' is out of date, as " + state.whyOutOfDate()
                            + ". Going on from it would repeat rows. "
                            + (state.successor().equals(SourceState.WHOLE_READ)
                                    ? "Give the source a new 'transformation_ctx' and a 'start_from'"
                                    : "Set 'transformation_ctx' to that name")
                            + ", or " + OR_RESET);
        }
    }

    private static void requireNewStart(Source source, Optional<StartFrom> start, String other, SourceState earlier) {
        String evidence = "its path was read as " + Hints.quote(other)
                + ". If it was renamed, set 'transformation_ctx' to that name, and it goes on from there.";
        if (start.isEmpty()) {
            throw askForStart(source, evidence + " Otherwise:");
        }
        if (start.get().toString().equals(earlier.startFrom())) {
            throw new ProblemException(
                    source.options().position(IncrementalKeys.START_FROM),
                    "Source '" + source.name() + "' has no state, but " + evidence + " Its 'start_from' is left over "
                            + "from then, and would repeat those rows. If that is meant, give another time, or "
                            + OR_RESET);
        }
    }
}
