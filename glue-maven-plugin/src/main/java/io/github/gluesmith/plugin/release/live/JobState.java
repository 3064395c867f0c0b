package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.JobFields;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.TriggerType;

/** A job and its schedule as AWS has them at one moment. Either may be missing. */
public record JobState(String name, Optional<LiveJob> job, Optional<LiveSchedule> schedule) {

    public static JobState read(Aws aws, String name) {
        return new JobState(name, new GlueJobs(aws).find(name), new GlueTriggers(aws, name).find());
    }

    /**
     * The part of this state that may be changed to reach {@code wanted}. Somebody else's trigger is no part of it if
     * the job needs none.
     *
     * @throws ProblemException if something of another owner's is in the way
     */
    public JobState claimedFor(JobDefinition wanted, boolean adopt) {
        if (!adopt) {
            job.ifPresent(live -> Owner.requireSame(name, live.tags(), wanted.tags()));
        }
        if (schedule.isEmpty()) {
            return this;
        }
        LiveSchedule live = schedule.get();
        boolean isPlain =
                live.trigger().type() == TriggerType.SCHEDULED && live.trigger().workflowName() == null;
        // The schedule of an adopted job comes with it.
        boolean isOurs = Owner.isSame(live.tags(), wanted.tags())
                || job.filter(owner -> Owner.isSame(live.tags(), owner.tags())).isPresent();
        if (isPlain && (isOurs || (adopt && wanted.schedule().isPresent()))) {
            return this;
        }
        if (wanted.schedule().isEmpty()) {
            return new JobState(name, job, Optional.empty());
        }
        throw new ProblemException("The schedule of the job " + Hints.quote(name) + " needs the trigger "
                + Hints.quote(live.trigger().name()) + ", which "
                + (isPlain
                        ? "is not this job's. Choose another name for the job, or pass -Dglue.adopt to take it over."
                        : "is no schedule, or is part of a workflow. Remove it, or choose another name for the job."));
    }

    /** This state in the terms of {@code wanted}. */
    public JobDefinition definition(JobDefinition wanted) {
        Map<String, String> settings = new HashMap<>();
        job.ifPresent(live -> settings.putAll(JobFields.of(live.job())));
        schedule.ifPresent(live -> settings.putAll(JobFields.of(live.asScheduleOf(wanted))));
        return new JobDefinition(
                name,
                settings,
                job.map(live -> live.job().defaultArguments()).orElse(Map.of()),
                job.map(LiveJob::tags).orElse(Map.of()));
    }

    /** The URI of the release record that the job names. */
    public Optional<String> release() {
        return job.map(live -> live.job().defaultArguments().get(JobDefinition.RELEASE));
    }
}
