package io.github.gluesmith.io.sink;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.io.sink.CommitPlan.Change;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Acts on a plan, whichever run made it.
 *
 * @param anywhere any folder, through which the plan's are reached
 */
record Commit(CommitPlan plan, Folder anywhere) {

    /** Whether the plan's run has committed. If it has not, then from now on it never will. */
    boolean isWon() {
        // An election in an empty directory would abort a run that has committed.
        requireRecord(plan.last());
        return log(plan.last()).claim(plan.last().turn(), SinkLog.NOBODY).equals(plan.run());
    }

    /** As {@link #isWon}, without writing. It is true before the first file is moved. */
    boolean isKnownToBeWon() {
        return log(plan.last()).findWinner(plan.last().turn()).equals(Optional.of(plan.run()));
    }

    /** Publishes a plan that an earlier run has committed. */
    void recover() {
        if (!isSuperseded()) {
            plan.sinks().forEach(this::requireRecord);
            publish();
        }
    }

    /** A later turn is claimed only once this plan is published or aborted, and may since have replaced its files. */
    boolean isSuperseded() {
        return plan.sinks().stream().anyMatch(change -> log(change).latestTurn() > change.turn());
    }

    private void requireRecord(Change change) {
        if (!log(change).hasRecordOf(change.turn(), plan.run())) {
            throw PlanLocator.createMovedError(plan, anywhere, change.path() + " has been moved or deleted");
        }
    }

    /** Safe to repeat from the start, however far an earlier attempt got. */
    void publish() {
        Map<String, PublishConflictException> conflicts = new LinkedHashMap<>();
        for (Change change : plan.sinks()) {
            SinkLog log = log(change);
            log.stagedData(change.turn(), plan.run()).move(change.moves(), log.sink());
        }
        for (Change change : plan.sinks()) {
            Folder folder = log(change).sink();
            var sink = new FollowUp.Committed(
                    folder.hadoop(), plan.run(), folder, change.moves().values(), change.deletes());
            try {
                change.followUps().forEach(followUp -> followUp.findKind().carryOut(followUp, sink));
            } catch (PublishConflictException e) {
                conflicts.put(change.name(), e);
            }
        }
        for (Change change : plan.sinks()) {
            SinkLog log = log(change);
            log.sink().deleteFiles(change.deletes());
            // After a conflict the sink lacks the rows, so a retry must write them.
            if (!conflicts.containsKey(change.name())) {
                log.publishSummary(change.turn(), plan.run());
            }
            log.stagedData(change.turn(), plan.run()).deleteOrWarn();
            log.tidy(change.turn(), plan.run());
        }
        if (!conflicts.isEmpty()) {
            discard();
            throw new PublishConflictException(
                    conflicts.values().stream().map(Throwable::getMessage).collect(joining("\n")));
        }
    }

    /** Removes the plan, and whatever is still staged. */
    void discard() {
        plan.sinks().forEach(change -> log(change).discard(change.turn(), plan.run()));
    }

    private SinkLog log(Change change) {
        return new SinkLog(anywhere.other(change.path()));
    }
}
