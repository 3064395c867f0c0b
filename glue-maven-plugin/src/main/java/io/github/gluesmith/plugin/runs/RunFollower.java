package io.github.gluesmith.plugin.runs;

import static java.util.Objects.requireNonNullElse;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.plugin.release.live.LiveJob;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.JobRun;
import software.amazon.awssdk.services.glue.model.JobRunState;

/** Follows a run to its end, through the retries that Glue makes. */
final class RunFollower {

    /** CloudWatch lags behind a run, so its logs are read until they have been quiet this many times in a row. */
    private static final int QUIET_LOOKS = 2;

    private static final Duration LONGEST_LAG = Duration.ofMinutes(2);

    /** With a stream prefix of the job's own, its next run may write on to the same stream. */
    private static final int MOST_LOOKS_AFTER_END = 30;

    private static final int MOST_LOOKS_FOR_RETRY = 30;

    /** A run can last for hours, and outlast a break in the network. */
    private static final int MOST_FAILED_LOOKS = 30;

    private final Aws aws;
    private final LiveJob live;
    private final JobRuns runs;
    private final RunObserver observer;

    RunFollower(Aws aws, LiveJob live, JobRuns runs, RunObserver observer) {
        this.aws = aws;
        this.live = live;
        this.runs = runs;
        this.observer = observer;
    }

    /** The arguments that Glue gives a run of {@code live} that was started with {@code own}. */
    static Map<String, String> argumentsOfRun(LiveJob live, Map<String, String> own) {
        Map<String, String> arguments = new HashMap<>(live.job().defaultArguments());
        arguments.putAll(own);
        arguments.putAll(live.job().nonOverridableArguments());
        return arguments;
    }

    /** Shows states and logs, then duration and cost, and throws the cause unless the last attempt succeeds. */
    void follow(String id) {
        follow(id, List.of());
    }

    void awaitStop(String id) {
        JobRun run = awaitEnd(look(id), () -> {});
        observer.info(RunOutcome.of(run));
        RunCost.estimate(List.of(run)).ifPresent(observer::info);
    }

    private void follow(String id, List<JobRun> earlierAttempts) {
        observer.underWay(Optional.of(id));
        JobRun first = look(id);
        LogPlace place = LogPlace.of(
                first, argumentsOfRun(live, first.arguments()), live.job().role());
        RunLogs logs = new RunLogs(aws, place, observer);
        JobRun run = awaitEnd(first, logs::showNew);
        showLastLines(run, logs);

        List<JobRun> attempts =
                Stream.concat(earlierAttempts.stream(), Stream.of(run)).toList();
        Optional<JobRun> retry = retryOf(run);
        if (retry.isPresent()) {
            observer.warn(RunOutcome.of(run) + " Glue tries again.");
            follow(retry.get().id(), attempts);
            return;
        }
        observer.nothingUnderWay();
        boolean succeeded = run.jobRunState() == JobRunState.SUCCEEDED;
        if (succeeded) {
            observer.info(RunOutcome.of(run));
        }
        RunCost.estimate(attempts).ifPresent(observer::info);
        if (!succeeded) {
            throw new ProblemException(RunOutcome.ofFailure(run, logs.lastCause(), place));
        }
    }

    private JobRun awaitEnd(JobRun first, Runnable meanwhile) {
        JobRun run = first;
        String shownState = "";
        while (!JobRuns.hasEnded(run)) {
            String state = RunOutcome.state(run);
            if (!state.equals(shownState)) {
                observer.info(state);
                shownState = state;
            }
            meanwhile.run();
            observer.pause();
            run = look(run.id());
        }
        return run;
    }

    private void showLastLines(JobRun run, RunLogs logs) {
        boolean mayLag =
                run.completedOn() == null || run.completedOn().plus(LONGEST_LAG).isAfter(Instant.now());
        logs.showNew();
        int quiet = 0;
        for (int look = 0; quiet < QUIET_LOOKS && look < MOST_LOOKS_AFTER_END; look++) {
            if (mayLag) {
                observer.pause();
            }
            quiet = logs.showNew() ? 0 : quiet + 1;
        }
    }

    private JobRun look(String id) {
        for (int look = 1; ; look++) {
            try {
                return runs.get(id);
            } catch (ProblemException e) {
                if (!AwsCall.mayPass(e) || look == MOST_FAILED_LOOKS) {
                    throw new ProblemException(Position.NONE, "Lost sight of run " + id + ". " + e.getMessage(), e);
                }
                if (look == 1) {
                    observer.warn("Cannot see the run just now, and will keep trying. " + e.getMessage());
                }
                observer.pause();
            }
        }
    }

    private Optional<JobRun> retryOf(JobRun run) {
        if (run.jobRunState() != JobRunState.FAILED
                || requireNonNullElse(run.attempt(), 0)
                        >= requireNonNullElse(live.job().maxRetries(), 0)) {
            return Optional.empty();
        }
        return runs.await(later -> run.id().equals(later.previousRunId()), MOST_LOOKS_FOR_RETRY);
    }
}
