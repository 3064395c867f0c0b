package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.release.job.ManagedKeys;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.Map;
import software.amazon.awssdk.services.glue.model.Job;

/** A Glue job as AWS has it now. */
public record LiveJob(Job job, Map<String, String> tags) {

    public LiveJob {
        tags = Map.copyOf(tags);
    }

    public String name() {
        return job.name();
    }

    /** Refuses a job that is not the one of the job file {@code spec} of {@code project}. */
    public void requireOwner(Owner project, JobSpec spec) {
        Owner.requireSame(name(), tags, project.tags(spec));
    }

    /** Refuses arguments that would have no effect: Glue silently prefers a job's non-overridable ones. */
    public void requireOverridable(Map<String, String> arguments) {
        arguments.forEach((key, value) -> {
            if (!job.nonOverridableArguments().getOrDefault(key, value).equals(value)) {
                throw new ProblemException("The Glue job " + Hints.quote(name()) + " has " + key
                        + " among its non-overridable arguments, so Glue would ignore our value. Remove it there.");
            }
        });
    }

    /** Whether the deployed release would read the argument of a parameter. Of a job that we didn't deploy, assume so. */
    public boolean reads(String argument) {
        return !job.defaultArguments().containsKey(ManagedKeys.ARGUMENT)
                || ParameterValues.BUILT_IN.contains(argument.substring("--".length()))
                || ManagedKeys.of(name(), job.defaultArguments()).arguments().contains(argument);
    }
}
