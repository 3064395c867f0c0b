package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.live.JobState;
import io.github.gluesmith.plugin.release.live.StatePlace;
import io.github.gluesmith.plugin.release.store.Outline;
import io.github.gluesmith.plugin.release.store.ReleaseHistory;
import io.github.gluesmith.plugin.release.store.ReleaseRecord;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a deploy or rollback does to one job.
 *
 * @param next the release that the job gets, if anything changes
 * @param deployed the release that it has, if its record is there
 * @param found the job as it was read, with whatever trigger has its schedule's name
 */
record JobPlan(
        ReleaseHistory history,
        ReleaseRecord next,
        Optional<ReleaseRecord> deployed,
        JobState found,
        Transition transition) {

    /** What becomes of the job. */
    enum Action {
        CREATE,
        ADOPT,
        UPDATE,
        NONE
    }

    /** Reads the job and its releases, and plans to make it as {@code asked}. */
    static JobPlan of(Aws aws, ReleaseHistory history, JobDefinition asked, Outline outline, boolean adopt) {
        JobState found = JobState.read(aws, asked.name());
        JobDefinition wanted = StatePlace.keptUnlessSet(asked, found);
        Transition transition = Transition.of(found.claimedFor(wanted, adopt), wanted, Set.of());
        List<Integer> numbers = history.numbers();
        Optional<ReleaseRecord> deployed = history.deployed(found.release(), numbers);
        ReleaseRecord next = new ReleaseRecord(
                ReleaseRecord.FORMAT,
                numbers.isEmpty() ? 1 : numbers.getFirst() + 1,
                deployed.map(last -> last.job().equals(wanted) ? last.previous() : last.number())
                        .orElse(0),
                0,
                Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
                aws.callerArn(),
                wanted,
                outline);
        return new JobPlan(history, next, deployed, found, transition);
    }

    JobPlan restoring(int release) {
        ReleaseRecord rollback = new ReleaseRecord(
                next.format(),
                next.number(),
                next.previous(),
                release,
                next.time(),
                next.by(),
                next.job(),
                next.outline());
        return new JobPlan(history, rollback, deployed, found, transition);
    }

    Action action() {
        if (found.job().isEmpty()) {
            return Action.CREATE;
        } else if (!Owner.isSame(found.job().get().tags(), next.job().tags())) {
            return Action.ADOPT;
        }
        boolean isRecorded = deployed.map(ReleaseRecord::job).equals(Optional.of(next.job()));
        return isRecorded && transition.changesNothing() ? Action.NONE : Action.UPDATE;
    }

    List<Change> changes() {
        List<Change> changes = new ArrayList<>(transition.changes(deployed.map(ReleaseRecord::job)));
        // A new sample can change a schema, which is no change to a job that stays as it is.
        if (deployed.filter(last -> last.job().equals(next.job())).isEmpty()) {
            changes.addAll(
                    OutlineChanges.between(deployed.map(ReleaseRecord::outline).orElse(Outline.NONE), next.outline()));
        }
        changes.sort(Comparator.comparing(Change::part));
        return changes;
    }
}
