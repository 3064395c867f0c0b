package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.Pause;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.live.JobState;
import io.github.gluesmith.plugin.release.store.ReleaseHistory;
import io.github.gluesmith.plugin.release.store.ReleaseRecord;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Carries out one job's plan, among other deploys of that job. Glue has no conditional write, and a lock would outlive
 * a killed build, so the release records give the order:
 *
 * <ol>
 *   <li>A deploy first writes its record. Of two with one number, S3 takes only the first.
 *   <li>It then changes Glue only if the job is still as its plan found it.
 *   <li>Afterwards it looks for a newer record. If there is one, the two deploys' writes may have crossed, so it brings
 *       the job to that release. Whoever writes last thus leaves the newest release whole.
 * </ol>
 */
final class Rollout {

    private static final int MOST_ROUNDS = 6;

    /** These also answer the SDK's repeat of a call whose reply was lost. */
    private static final Pattern CONFLICTS =
            Pattern.compile("AlreadyExists|IdempotentParameterMismatch|ConcurrentModification");

    private final Aws aws;
    private final JobPlan plan;
    private final ReleaseHistory history;
    private final ReleaseRecord ours;

    Rollout(Aws aws, JobPlan plan) {
        this.aws = aws;
        this.plan = plan;
        this.history = plan.history();
        this.ours = plan.next();
    }

    void run() {
        if (!history.add(ours) || !JobState.read(aws, ours.job().name()).equals(plan.found())) {
            throw new ProblemException("Another deploy, or somebody in the console, changed " + job()
                    + " after the plan was made, so this build left it alone. Run the goal again.");
        }
        try {
            Transition.of(plan.transition().live(), withUri(ours), Set.of()).apply(aws);
            if (!isOvertaken()) {
                return;
            }
        } catch (ProblemException e) {
            if (!isConflict(e) && !new Problems().attempt(this::isOvertaken).orElse(false)) {
                throw e;
            }
        }
        ReleaseRecord newest = settle();
        if (!newest.job().equals(ours.job())) {
            throw new ProblemException("Another deploy of " + job() + " overtook this one, so the job has release "
                    + newest.number() + " of " + newest.by() + ". To replace that, run the goal again.");
        }
    }

    /** Brings the job to its newest release, until a fresh look finds it there. */
    private ReleaseRecord settle() {
        Set<String> ourTags = new HashSet<>(ours.job().tags().keySet());
        for (int round = 1; round <= MOST_ROUNDS; round++) {
            ReleaseRecord newest = history.read(history.numbers().getFirst());
            JobState live = JobState.read(aws, ours.job().name())
                    .claimedFor(newest.job(), plan.action() == JobPlan.Action.ADOPT);
            Transition rest = Transition.of(live, withUri(newest), ourTags);
            if (rest.changesNothing()) {
                if (history.numbers().getFirst() == newest.number()) {
                    return newest;
                }
                continue;
            }
            ourTags.addAll(newest.job().tags().keySet());
            try {
                rest.apply(aws);
            } catch (ProblemException e) {
                // The other deploy may be making the very same change.
                if (round >= MOST_ROUNDS - 1) {
                    throw e;
                }
                Pause.of(Duration.ofMillis(50L << round));
            }
        }
        throw new ProblemException("Others keep changing " + job() + ". Run the goal again when they have finished.");
    }

    private boolean isOvertaken() {
        return history.numbers().getFirst() > ours.number();
    }

    private static boolean isConflict(ProblemException failure) {
        return failure.getCause() instanceof AwsServiceException refusal
                && CONFLICTS
                        .matcher(String.valueOf(refusal.awsErrorDetails().errorCode()))
                        .lookingAt();
    }

    private JobDefinition withUri(ReleaseRecord release) {
        return release.job().withArgument(JobDefinition.RELEASE, history.uri(release.number()));
    }

    private String job() {
        return "the job " + Hints.quote(ours.job().name());
    }
}
