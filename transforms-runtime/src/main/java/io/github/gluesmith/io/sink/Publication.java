package io.github.gluesmith.io.sink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.sink.CommitPlan.Change;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSError;
import org.jspecify.annotations.Nullable;

/**
 * One run's publishing of all its sinks.
 *
 * <p>Runs take numbered turns on a sink. A run notes the next turn when it starts, stages its files, saves its plan and
 * claims that turn on each sink. Winning the last claim is the commit: before it nothing that readers see has changed,
 * and after it the plan gets carried out, by this run or by the next.
 */
public final class Publication {

    /**
     * A sink as publishing sees it. One that is no folder of files still names a folder, where runs take turns and keep
     * their commit records, and stages only {@link FollowUp}s.
     */
    public record Target(String name, Position position, Folder folder, SinkMode mode) {

        /** No sink can have this name. */
        public static final String STATE = "(state)";

        /** The folder of a job's state, which is published as a sink is. */
        public static Target state(Folder folder) {
            return new Target(STATE, Position.NONE, folder, SinkMode.APPEND);
        }

        private SinkLog log() {
            return new SinkLog(folder);
        }

        private String describe() {
            return (name.equals(STATE) ? "the job's state" : "sink '" + name + "'") + " (" + folder + ")";
        }
    }

    private final String run = UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    private final Map<String, Target> targets = new LinkedHashMap<>();
    private final Map<String, Long> turns = new HashMap<>();

    /** Earlier runs that were published just now. Their plans stay until {@link #alreadyDone} has looked at them. */
    private final Map<String, Commit> finished = new HashMap<>();

    private boolean hasClaimed;
    private boolean mayHaveCommitted;

    private Publication() {}

    /** Finishes any run that was killed after its commit, and notes where the targets then stand. */
    public static Publication begin(List<Target> first) {
        return new Publication().include(first);
    }

    /**
     * As {@link #begin}, for targets that are known only later, and are claimed after the earlier ones. A job's state comes
     * first and alone, as it decides what is read; all sinks then come together.
     */
    public Publication include(List<Target> more) {
        // With one order for all, two runs for the same sinks can't each win some of them.
        List<Target> ordered = more.stream()
                .sorted(Comparator.comparing(target -> target.folder().toString()))
                .toList();
        ordered.forEach(this::settle);
        for (Target target : ordered) {
            turns.put(target.name(), settle(target) + 1);
            targets.put(target.name(), target);
            ChangeValidator.requireCreatable(staging(target.name()));
        }
        return this;
    }

    /** Clears away the commit records of the runs that were finished just now, and says whether there were any. */
    public boolean forgetFinished() {
        finished.values().forEach(Commit::discard);
        return !finished.isEmpty();
    }

    /** The row count of each sink, if a run that was finished just now had done this very work. Ask before writing. */
    public Optional<Map<String, Long>> alreadyDone(String work) {
        forgetFinished();
        return finished.values().stream()
                .filter(commit -> commit.plan().work().equals(work) && !commit.isSuperseded())
                .map(Commit::plan)
                .findFirst()
                .map(plan -> plan.sinks().stream()
                        .filter(change -> !change.name().equals(Target.STATE))
                        .collect(toMap(Change::name, Change::rows)));
    }

    /** Whether the commit that has {@code turn} in {@code sink} was finished just now. */
    boolean hasRecovered(String sink, long turn) {
        return finished.values().stream()
                .flatMap(commit -> commit.plan().sinks().stream())
                .anyMatch(change -> change.turn() == turn && PlanLocator.isAt(change, getDirectory(sink)));
    }

    public Folder getDirectory(String sink) {
        return target(sink).folder();
    }

    private void stageSummary(
            String sink, Staged staged, RunIdentity identity, List<CommitSummary.Checkpoint> checkpoints) {
        CommitSummary summary = new CommitSummary(
                CommitSummary.VERSION,
                run,
                staged.rows(),
                List.copyOf(staged.files().values()),
                identity.definition(),
                identity.inputs(),
                checkpoints);
        target(sink)
                .log()
                .getStagedSummaryDirectory(turn(sink), run)
                .write(CommitHistory.Entry.create(turn(sink), identity).getFileName(), summary.toJson());
    }

    public boolean hasEarlierOutput(String sink) {
        return !target(sink).folder().dataFiles().isEmpty();
    }

    /** False as long as this run is certain not to have committed. */
    public boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    /** Where to write the sink's rows. */
    public Folder staging(String sink) {
        return target(sink).log().stagedData(turn(sink), run);
    }

    /** A folder beside the sink's staged rows, for the run's other temporary files. */
    public Folder scratch(String sink) {
        return target(sink).log().staging(turn(sink), run).child("scratch");
    }

    /**
     * As {@link #commit(String, Map)}, and adds a {@link CommitSummary} to the history of each sink in {@code staged}. Any
     * other target, which must be one that appends, stays as it is.
     */
    public void commit(RunIdentity identity, Map<String, Staged> staged, List<CommitSummary.Checkpoint> checkpoints) {
        staged.forEach((sink, rows) -> stageSummary(sink, rows, identity, checkpoints));
        Map<String, Staged> complete = new HashMap<>(staged);
        targets.keySet().forEach(sink -> complete.putIfAbsent(sink, new Staged(staging(sink), Map.of(), 0)));
        commit(identity.work(), complete);
    }

    /**
     * Commits and publishes what is staged.
     *
     * @throws ProblemException if another run has taken a sink's turn since this one began
     */
    public void commit(String work, Map<String, Staged> staged) {
        CommitPlan plan = new CommitPlan(
                CommitPlan.VERSION,
                run,
                work,
                targets.values().stream()
                        .map(target -> change(target, requireNonNull(staged.get(target.name()))))
                        .toList());
        plan.sinks().forEach(change -> ChangeValidator.validateChange(getDirectory(change.name()), change));
        targets.forEach((name, target) -> target.log().savePlan(turn(name), plan));
        hasClaimed = true;
        for (Change change : plan.sinks()) {
            Target target = target(change.name());
            mayHaveCommitted = change.name().equals(plan.last().name());
            if (!target.log().claim(change.turn(), run).equals(run)) {
                mayHaveCommitted = false;
                throw overtaken(target, null);
            }
        }
        Commit commit = new Commit(plan, target(plan.last().name()).folder());
        commit.publish();
        commit.discard();
    }

    /**
     * Clears away what a failed run staged, unless it may have committed.
     *
     * @return what to report: the failure, or what it really means
     */
    public RuntimeException abandon(RuntimeException failure) {
        if (failure instanceof PublishConflictException) {
            return failure;
        }
        if (mayHaveCommitted) {
            return new ProblemException(
                    Position.NONE,
                    "Publishing stopped half-way: "
                            + String.valueOf(failure.getMessage()).replaceFirst("\\.$", "")
                            + ". Nothing is lost. Fix the cause and run the job again, which finishes the work.",
                    failure);
        }
        try {
            targets.forEach((name, target) -> target.log().discard(turn(name), run));
            // The winner of a race removes the loser's files, which the loser may meet as any kind of failure.
            return targets.values().stream()
                    .filter(target -> !hasClaimed && target.log().latestTurn() >= turn(target.name()))
                    .findFirst()
                    .<RuntimeException>map(target -> overtaken(target, failure))
                    .orElseGet(() -> explainDiskFailure(failure));
        } catch (ProblemException e) {
            failure.addSuppressed(e);
            return failure;
        }
    }

    /** A Spark task reports a full local disk without a path. */
    private RuntimeException explainDiskFailure(RuntimeException failure) {
        boolean isDiskFailure = SparkMessages.causes(failure).anyMatch(FSError.class::isInstance);
        return isDiskFailure
                ? new ProblemException(
                        Position.NONE,
                        failure.getMessage() + " No sink was changed. Free space on the disks of "
                                + targets.values().stream()
                                        .map(Target::describe)
                                        .collect(Collectors.joining(", "))
                                + ", and run the job again.",
                        failure)
                : failure;
    }

    /** Finishes or clears away the run that has the sink's latest turn, and returns that turn. */
    private long settle(Target target) {
        SinkLog log = target.log();
        long turn = log.latestTurn();
        if (turn > 0) {
            log.plan(turn, log.claim(turn, SinkLog.NOBODY))
                    .filter(plan -> !finished.containsKey(plan.run()))
                    .map(plan -> PlanLocator.locateSinks(plan, target.folder(), turn))
                    .ifPresent(plan -> settle(new Commit(plan, target.folder())));
        }
        return turn;
    }

    private void settle(Commit commit) {
        if (commit.isWon()) {
            commit.recover();
            finished.put(commit.plan().run(), commit);
        } else {
            commit.discard();
        }
    }

    private Change change(Target target, Staged staged) {
        Set<String> written =
                staged.files().values().stream().map(Folder::parentOf).collect(toSet());
        List<String> replaced = switch (target.mode()) {
            case ERROR, APPEND -> List.of();
            case OVERWRITE, OVERWRITE_ALL -> target.folder().dataFiles();
            case OVERWRITE_PARTITIONS ->
                target.folder().dataFiles().stream()
                        .filter(file -> isBelowAny(written, file))
                        .toList();
        };
        return new Change(
                target.name(),
                target.folder().toString(),
                turn(target.name()),
                staged.rows(),
                staged.files(),
                Stream.concat(replaced.stream(), staged.replaced().stream()).toList(),
                staged.followUps());
    }

    private static boolean isBelowAny(Set<String> folders, String file) {
        return Stream.iterate(file, name -> !name.isEmpty(), Folder::parentOf).anyMatch(folders::contains);
    }

    private static ProblemException overtaken(Target target, @Nullable Throwable cause) {
        return new ProblemException(
                target.position(),
                "Another run took " + target.describe()
                        + " while this one was working, so this run changed no sink. Run it again once the other ends.",
                cause);
    }

    private Target target(String sink) {
        return requireNonNull(targets.get(sink), sink);
    }

    private long turn(String sink) {
        return requireNonNull(turns.get(sink), sink);
    }
}
