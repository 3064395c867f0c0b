package io.github.gluesmith.plugin.runs;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.plugin.release.live.GlueJobs;
import io.github.gluesmith.plugin.release.live.LiveJob;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.glue.model.BatchStopJobRunError;
import software.amazon.awssdk.services.glue.model.ConcurrentRunsExceededException;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.ErrorDetail;
import software.amazon.awssdk.services.glue.model.JobRun;
import software.amazon.awssdk.services.glue.model.StartJobRunRequest;

/** Glue's run API, for one job. */
final class JobRuns {

    private static final Set<String> FINAL_STATES =
            Set.of("SUCCEEDED", "FAILED", "STOPPED", "TIMEOUT", "ERROR", "EXPIRED");

    /** An argument with a new value for each start, by which its run is found if Glue's reply is lost. */
    private static final String START_MARK = "--gluesmith-start";

    /** A run holds its slot for up to ten seconds after it ends. */
    private static final int MOST_START_ATTEMPTS = 8;

    private static final int MOST_LOOKS_FOR_LOST_RUN = 8;
    private static final int MOST_RECENT_RUNS = 200;

    private final Aws aws;
    private final String job;
    private final boolean queues;
    private final RunObserver observer;

    JobRuns(Aws aws, LiveJob live, RunObserver observer) {
        this.aws = aws;
        this.job = live.name();
        this.queues = Boolean.TRUE.equals(live.job().jobRunQueuingEnabled());
        this.observer = observer;
    }

    static boolean hasEnded(JobRun run) {
        return FINAL_STATES.contains(run.jobRunStateAsString());
    }

    static boolean areAttemptsOfOneRun(JobRun one, JobRun other) {
        return firstAttempt(one).equals(firstAttempt(other));
    }

    static String withStates(List<JobRun> runs) {
        return Hints.list(runs.stream()
                .map(run -> run.id() + " (" + run.jobRunStateAsString() + ")")
                .toList());
    }

    /** Starts one run and gives its id. StartJobRun isn't idempotent, so only a definite refusal is retried. */
    String start(Map<String, String> arguments) {
        String mark = UUID.randomUUID().toString();
        StartJobRunRequest request = startRequest(arguments, mark);
        for (int attempt = 1; ; attempt++) {
            observer.underWay(Optional.empty());
            try {
                return aws.glue().startJobRun(request).jobRunId();
            } catch (SdkException e) {
                if (!(e instanceof AwsServiceException refusal) || AwsCall.isFaultOfAws(refusal)) {
                    return findLostRun(mark, e);
                }
                observer.nothingUnderWay();
                boolean busy = e instanceof ConcurrentRunsExceededException || refusal.isThrottlingException();
                if (!busy || attempt == MOST_START_ATTEMPTS) {
                    throw refused(e);
                }
                if (attempt == 1) {
                    observer.info("Glue has no room for another run of " + Hints.quote(job) + " yet. Trying again.");
                }
                observer.pause();
            }
        }
    }

    void stop(String id) {
        List<BatchStopJobRunError> errors = call("BatchStopJobRun")
                .make(() -> aws.glue()
                        .batchStopJobRun(stop -> stop.jobName(job).jobRunIds(id))
                        .errors());
        // A run that ended in the meantime is as good as stopped.
        if (!errors.isEmpty() && !hasEnded(get(id))) {
            throw new ProblemException("Cannot stop run " + id + ". AWS said: "
                    + Optional.ofNullable(errors.get(0).errorDetail())
                            .map(ErrorDetail::errorMessage)
                            .orElse("nothing"));
        }
    }

    JobRun get(String id) {
        return call("GetJobRun")
                .make(() ->
                        aws.glue().getJobRun(get -> get.jobName(job).runId(id)).jobRun());
    }

    /** As {@link #get}, for an id that the user typed. */
    JobRun named(String id) {
        try {
            return get(id);
        } catch (ProblemException e) {
            if (!(e.getCause() instanceof EntityNotFoundException)) {
                throw e;
            }
            List<JobRun> latest = recent().stream().limit(3).toList();
            throw new ProblemException(
                    Position.NONE,
                    "The Glue job " + Hints.quote(job) + " has no run " + Hints.quote(id) + ". Check glue.runId."
                            + (latest.isEmpty() ? "" : " Its latest: " + withStates(latest) + "."),
                    e);
        }
    }

    /** The latest runs, newest first. */
    List<JobRun> recent() {
        return call("GetJobRuns").make(() -> {
            List<JobRun> runs = new ArrayList<>();
            var pages = aws.glue()
                    .getJobRunsPaginator(get -> get.jobName(job).maxResults(MOST_RECENT_RUNS))
                    .iterator();
            while (runs.size() < MOST_RECENT_RUNS && pages.hasNext()) {
                runs.addAll(pages.next().jobRuns());
            }
            return runs;
        });
    }

    List<JobRun> active() {
        return recent().stream().filter(run -> !hasEnded(run)).toList();
    }

    /** The run that is {@code wanted}, if Glue lists one within so many looks. */
    Optional<JobRun> await(Predicate<JobRun> wanted, int looks) {
        for (int look = 0; look < looks; look++) {
            Optional<JobRun> found = recent().stream().filter(wanted).findFirst();
            if (found.isPresent()) {
                return found;
            }
            observer.pause();
        }
        return Optional.empty();
    }

    private StartJobRunRequest startRequest(Map<String, String> arguments, String mark) {
        Map<String, String> marked = new TreeMap<>(arguments);
        marked.put(START_MARK, mark);
        return StartJobRunRequest.builder()
                .jobName(job)
                .arguments(marked)
                // A run that doesn't ask for it is not queued, whatever its job says.
                .jobRunQueuingEnabled(queues)
                .overrideConfiguration(override -> override.addPlugin(
                        client -> client.overrideConfiguration(client.overrideConfiguration().toBuilder()
                                .retryStrategy(AwsRetryStrategy.doNotRetry())
                                .build())))
                .build();
    }

    private String findLostRun(String mark, SdkException cause) {
        observer.warn("Glue did not confirm the start of " + Hints.quote(job) + ". Looking for the run.");
        Predicate<JobRun> isOurs = run -> mark.equals(run.arguments().get(START_MARK)) && run.previousRunId() == null;
        String finding = "it lists no such run so far";
        try {
            Optional<JobRun> found = await(isOurs, MOST_LOOKS_FOR_LOST_RUN);
            if (found.isPresent()) {
                return found.get().id();
            }
        } catch (ProblemException e) {
            cause.addSuppressed(e);
            finding = "its runs cannot be listed";
        }
        throw new ProblemException(
                Position.NONE,
                "Glue did not confirm the start of " + Hints.quote(job) + ", and " + finding + ". A run may be under "
                        + "way, so look before you start it again. Cause: " + cause.getMessage(),
                cause);
    }

    private ProblemException refused(SdkException cause) {
        if (!(cause instanceof ConcurrentRunsExceededException)) {
            return call("StartJobRun").failure(cause);
        }
        List<JobRun> active = active();
        return new ProblemException(
                Position.NONE,
                "Cannot start " + Hints.quote(job) + ": "
                        + (active.isEmpty()
                                ? "Glue's limit of concurrent runs is reached. Try again later."
                                : "it is busy with " + withStates(active) + ". Wait for that with glue:follow, end it "
                                        + "with glue:stop, or raise 'max_concurrent_runs' under 'glue'."),
                cause);
    }

    private static String firstAttempt(JobRun run) {
        return run.id().replaceFirst("_attempt_\\d+$", "");
    }

    private AwsCall call(String operation) {
        return new GlueJobs(aws).call(operation, job);
    }
}
