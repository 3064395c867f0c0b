package io.github.gluesmith.plugin.release.removal;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.glue.GlueLimits;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.job.Target;
import io.github.gluesmith.plugin.release.live.GlueJobs;
import io.github.gluesmith.plugin.release.live.GlueTriggers;
import io.github.gluesmith.plugin.release.live.JobState;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The removal of a Glue job and its schedule. It makes no call to S3, so data, code and releases all stay. */
public final class Removal {

    private final Aws aws;
    private final JobState live;

    private Removal(Aws aws, JobState live) {
        this.aws = aws;
        this.live = live;
    }

    /** Plans to remove the job of a job file. Another owner's is refused, unless {@code adopt} is set. */
    public static Removal of(Aws aws, Owner owner, ProjectJob job, boolean adopt) {
        return claim(aws, JobState.read(aws, job.name()), owner.tags(job.spec()), adopt);
    }

    /** Plans to remove the Glue job {@code name}, if there is one. With no job file to vouch for it, it must be ours. */
    public static Optional<Removal> ofOrphan(Aws aws, Target target, String name) {
        JobState found = JobState.read(aws, GlueLimits.JOB_NAME.read(Node.of(name)));
        return found.job().map(job -> {
            if (target.fileOf(job.tags()).isEmpty()) {
                throw new ProblemException("The Glue job " + Hints.quote(name) + " was not deployed by this project "
                        + "with the glue.namePrefix " + Hints.quote(target.namePrefix())
                        + ", so it was left alone. Check the name and the Maven profile.");
            }
            return claim(aws, found, job.tags(), false);
        });
    }

    public List<String> lines() {
        String job = "job " + Hints.quote(live.name());
        return Stream.concat(
                        live.schedule().stream().map(_ -> "Remove the schedule of " + job),
                        Stream.of(live.job().isPresent() ? "Remove " + job : "There is no " + job + " to remove"))
                .toList();
    }

    public List<String> warnings() {
        return live.job().isEmpty()
                ? List.of()
                : new GlueTriggers(aws, live.name()).warningsOfOthers("Remove it, or its runs will end in ERROR.");
    }

    /** The schedule goes first, since a trigger outlives its job. */
    public void apply() {
        live.schedule().ifPresent(_ -> new GlueTriggers(aws, live.name()).delete());
        live.job().ifPresent(_ -> new GlueJobs(aws).delete(live.name()));
    }

    private static Removal claim(Aws aws, JobState found, Map<String, String> ownerTags, boolean adopt) {
        return new Removal(
                aws, found.claimedFor(new JobDefinition(found.name(), Map.of(), Map.of(), ownerTags), adopt));
    }
}
