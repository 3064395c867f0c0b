package io.github.gluesmith.io.sink;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What Gluesmith keeps inside a sink's folder, under a name that readers of the data skip.
 *
 * <pre>
 * _gluesmith/turns/TURN/          the ballot on which run publishes next; the last two are kept
 * _gluesmith/staging/TURN-RUN/    a run's files until they are published, and its plan
 * _gluesmith/commits/             the {@link CommitHistory}
 * </pre>
 */
record SinkLog(Folder sink) {

    /** Gets a turn that a run was killed or overtaken while claiming. */
    static final String NOBODY = "nobody";

    static final String ROOT = "_gluesmith";

    private static final String PLAN = "plan.json";
    private static final Pattern TURN = Pattern.compile("(\\d{1,18})(-.*)?");

    /** The last turn that anybody has tried to claim, or 0. */
    long latestTurn() {
        return turns().names().stream()
                .mapToLong(SinkLog::turnOf)
                .filter(turn -> turn != Long.MAX_VALUE)
                .max()
                .orElse(0);
    }

    /** Settles who has {@code turn}: {@code run}, unless another was first. */
    String claim(long turn, String run) {
        String owner = new Ballot(turns().child(Long.toString(turn))).decide(run);
        // The ballot of an older turn may have been cleared away, and winning an empty one means nothing.
        return latestTurn() > turn + 1 ? NOBODY : owner;
    }

    /** The run that is recorded as the winner of {@code turn}. This writes nothing. */
    Optional<String> findWinner(long turn) {
        return turn == 0 ? Optional.empty() : new Ballot(turns().child(Long.toString(turn))).findDecision();
    }

    boolean exists() {
        return root().exists();
    }

    /** False for a directory that replaced the one in which {@code run} saved its plan for {@code turn}. */
    boolean hasRecordOf(long turn, String run) {
        return staging(turn, run).child(PLAN).exists() || latestTurn() >= turn;
    }

    Folder getSummaryDirectory() {
        return root().child("commits");
    }

    Folder getStagedSummaryDirectory(long turn, String run) {
        return staging(turn, run).child("commit");
    }

    /** Moves the run's {@link CommitSummary}, if it has staged one, into the history. */
    void publishSummary(long turn, String run) {
        Folder staged = getStagedSummaryDirectory(turn, run);
        staged.move(
                staged.names().stream().collect(Collectors.toMap(name -> name, name -> name)), getSummaryDirectory());
    }

    Folder staging(long turn, String run) {
        return staging().child(turn + "-" + run);
    }

    /** Where the run's rows are written. */
    Folder stagedData(long turn, String run) {
        return staging(turn, run).child("data");
    }

    void savePlan(long turn, CommitPlan plan) {
        staging(turn, plan.run()).write(PLAN, plan.toJson());
    }

    /** The plan of a run that has yet to be finished or cleared away. */
    Optional<CommitPlan> plan(long turn, String run) {
        Folder staging = staging(turn, run);
        return staging.read(PLAN)
                .map(json -> CommitPlan.fromJson(json, staging.child(PLAN).toString()));
    }

    /** Removes what {@code run} staged. */
    void discard(long turn, String run) {
        staging(turn, run).delete();
        staging().deleteIfEmpty();
        root().deleteIfEmpty();
    }

    /** Removes old ballots, and what other runs staged for turns that are gone now that {@code run} has published. */
    void tidy(long turn, String run) {
        turns().names().stream()
                .filter(name -> turnOf(name) < turn - 1)
                .forEach(name -> turns().child(name).deleteOrWarn());
        staging().names().stream()
                .filter(name -> turnOf(name) <= turn && !name.endsWith("-" + run))
                .forEach(name -> staging().child(name).deleteOrWarn());
        new CommitHistory(sink).deleteExpiredSummaries();
    }

    /** A name that isn't ours counts as a turn that never comes, so it is left alone. */
    private static long turnOf(String name) {
        Matcher turn = TURN.matcher(name);
        return turn.matches() ? Long.parseLong(turn.group(1)) : Long.MAX_VALUE;
    }

    private Folder root() {
        return sink.child(ROOT);
    }

    private Folder turns() {
        return root().child("turns");
    }

    private Folder staging() {
        return root().child("staging");
    }
}
