package io.github.gluesmith.plugin.runs;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.glue.Secrets;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.live.GlueJobs;
import io.github.gluesmith.plugin.release.live.LiveJob;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.JobRun;

/** A project's job as Glue has it, whose runs can be started, followed and stopped. */
public final class DeployedJob {

    private final Aws aws;
    private final ProjectJob job;
    private final LiveJob live;
    private final JobRuns runs;
    private final RunObserver observer;
    private final RunFollower follower;

    private DeployedJob(Aws aws, ProjectJob job, LiveJob live, RunObserver observer) {
        this.aws = aws;
        this.job = job;
        this.live = live;
        this.observer = observer;
        this.runs = new JobRuns(aws, live, observer);
        this.follower = new RunFollower(aws, live, runs, observer);
    }

    /** Finds {@code job} in Glue. It must belong to {@code owner}, unless that is empty. */
    public static DeployedJob find(Aws aws, ProjectJob job, Optional<Owner> owner, RunObserver observer) {
        LiveJob live = new GlueJobs(aws)
                .find(job.name())
                .orElseThrow(() -> new ProblemException("There is no Glue job " + Hints.quote(job.name()) + " in " + aws
                        + ". Deploy it with glue:deploy, or check glue.namePrefix and glue.region."));
        owner.ifPresent(project -> live.requireOwner(project, job.spec()));
        return new DeployedJob(aws, job, live, observer);
    }

    /** Refuses parameter values that a run would fail on, ignore or give away. */
    public void checkParameters() {
        Problems problems = new Problems();
        problems.check(() -> Secrets.refuse(job.arguments()));
        problems.check(() -> live.requireOverridable(job.arguments()));
        job.arguments().keySet().stream()
                .filter(argument -> !live.reads(argument))
                .forEach(argument -> problems.error(
                        Position.NONE,
                        "The deployed release of " + Hints.quote(live.name()) + " has no parameter " + argument
                                + ", so it would ignore the value. Deploy the job first."));
        for (String name : job.missingParameters(RunFollower.argumentsOfRun(live, job.arguments()))) {
            problems.error(
                    Position.NONE,
                    "The parameter '" + name + "' of " + Hints.quote(live.name()) + " has no default and was not "
                            + "deployed with a value. Pass -Dglue.param." + name + "=VALUE.");
        }
        problems.throwIfErrors();
    }

    /**
     * Runs the job with its given parameter values over those that deploy stored, and follows the run.
     *
     * @throws ProblemException unless the run succeeds
     */
    public void start() {
        checkParameters();
        job.arguments().forEach((key, value) -> {
            String stored = live.job().defaultArguments().get(key);
            if (!value.equals(stored)) {
                observer.info("This run has " + key + " " + Hints.quote(value)
                        + (stored == null ? "" : " in place of the deployed " + Secrets.quote(key, stored)) + ".");
            }
        });
        String id = runs.start(job.arguments());
        observer.underWay(Optional.of(id));
        observer.info("Started " + describe(id) + ". Ending this build does not stop it.");
        follower.follow(id);
    }

    /**
     * Follows the run {@code id}, by default the latest, from its first line.
     *
     * @throws ProblemException unless the run succeeds
     */
    public void follow(Optional<String> id) {
        JobRun run = id.map(runs::named)
                .or(() -> runs.recent().stream().findFirst())
                .orElseThrow(() -> new ProblemException(
                        "The Glue job " + Hints.quote(live.name()) + " has no runs. Start one with glue:start."));
        observer.info("Following " + describe(run.id()) + ".");
        follower.follow(run.id());
    }

    /** Stops the run {@code id} or Glue's retry of it, by default the only active run, and waits for its end. */
    public void stop(Optional<String> id) {
        Optional<JobRun> named = id.map(runs::named);
        List<JobRun> active = named.filter(run -> !JobRuns.hasEnded(run))
                .map(List::of)
                .orElseGet(() -> runs.active().stream()
                        .filter(run -> named.isEmpty() || JobRuns.areAttemptsOfOneRun(run, named.get()))
                        .toList());
        if (active.size() > 1) {
            throw new ProblemException("The Glue job " + Hints.quote(live.name()) + " has several active runs: "
                    + JobRuns.withStates(active) + ". Name one with -Dglue.runId=ID.");
        }
        if (active.isEmpty()) {
            observer.info("Nothing to stop. "
                    + named.map(RunOutcome::of).orElse("The job " + Hints.quote(live.name()) + " has no active run."));
            return;
        }
        String target = active.get(0).id();
        runs.stop(target);
        observer.info("Stopping " + describe(target) + ".");
        follower.awaitStop(target);
    }

    private String describe(String id) {
        return "run " + id + " of " + Hints.quote(live.name()) + " in " + aws;
    }
}
