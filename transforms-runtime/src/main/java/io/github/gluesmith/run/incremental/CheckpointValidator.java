package io.github.gluesmith.run.incremental;

import io.github.gluesmith.io.sink.CommitSummary;
import io.github.gluesmith.io.sink.CommitSummary.Checkpoint;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.spec.state.SourceState;
import io.github.gluesmith.spec.state.SourceState.Reading;
import io.github.gluesmith.spec.state.StartFrom;

/** Compares a source's state with the commit summaries, which don't go back in time when the state does. */
final class CheckpointValidator {

    private CheckpointValidator() {}

    static Checkpoint createCheckpoint(String key, SourceState state) {
        Reading latest = state.readings().stream().findFirst().orElse(new Reading("", "", 0));
        return new Checkpoint(key, state.path(), state.startFrom(), latest.run(), latest.time());
    }

    /** Refuses a {@code state} that lacks the files which were read for {@code summary}, found in {@code directory}. */
    static void requireCurrentState(Source source, SourceState state, CommitSummary summary, Folder directory) {
        Checkpoint current = createCheckpoint(IncrementalRules.keyOf(source), state);
        for (Checkpoint committed : summary.checkpoints()) {
            if (committed.key().equals(current.key())
                    && committed.path().equals(current.path())
                    && !committed.time().isEmpty()
                    && committed.time().compareTo(current.time()) >= 0
                    && state.readings().stream()
                            .noneMatch(reading -> reading.run().equals(committed.runId())
                                    && reading.time().equals(committed.time()))) {
                throw new ProblemException(
                        source.position(),
                        "The state of source '" + source.name() + "' is older than the last commit to " + directory
                                + ": it lacks the files that run " + Hints.quote(committed.runId()) + " read at "
                                + committed.time() + ", so their rows would be duplicated. Restore the latest state "
                                + "file, or reset the state with glue:state -Dglue.reset -Dglue.startFrom="
                                + committed.time() + ".");
            }
        }
    }

    /** Refuses to apply a {@code start_from} again, after a run with the same one wrote {@code summary} to the sink. */
    static void requireUnusedStart(Source source, Origin origin, Sink sink, CommitSummary summary) {
        String start = origin.start().map(StartFrom::toString).orElseThrow();
        for (Checkpoint committed : summary.checkpoints()) {
            if (committed.path().equals(origin.path())
                    && committed.startFrom().equals(start)
                    && !committed.time().isEmpty()) {
                throw new ProblemException(
                        source.options().position(IncrementalKeys.START_FROM),
                        "Source '" + source.name() + "' has no state, but sink '" + sink.name()
                                + "' already has rows from its path, last read at " + committed.time()
                                + ", as after renaming the job. Applying 'start_from: " + start
                                + "' again would duplicate them. Copy the old job's state file to this job's state "
                                + "directory, or set 'start_from: " + committed.time() + "'. To read the files again, "
                                + "reset the state with glue:state -Dglue.reset -Dglue.startFrom=" + start + ".");
            }
        }
    }
}
