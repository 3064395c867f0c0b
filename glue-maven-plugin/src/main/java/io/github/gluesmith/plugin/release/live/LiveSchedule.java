package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.glue.Schedule;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.Owner;
import java.util.Map;
import software.amazon.awssdk.services.glue.model.Trigger;
import software.amazon.awssdk.services.glue.model.TriggerState;

/** The trigger that has the name of a job's schedule, as AWS has it now. It may be somebody else's. */
public record LiveSchedule(Trigger trigger, Map<String, String> tags) {

    public boolean enabled() {
        return trigger.state() == TriggerState.ACTIVATED;
    }

    boolean starts(String job) {
        return trigger.actions().stream().anyMatch(action -> job.equals(action.jobName()));
    }

    /** What would keep it from being the schedule of {@code job} is part of its text, and so shows in a plan. */
    Schedule asScheduleOf(JobDefinition job) {
        return new Schedule(
                trigger.schedule()
                        + (starts(job.name()) ? "" : " for other jobs")
                        + (Owner.isSame(tags, job.tags()) ? "" : " of another owner"),
                enabled());
    }
}
