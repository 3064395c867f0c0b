package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.ManagedKeys;
import io.github.gluesmith.spec.state.IncrementalKeys;
import java.util.Optional;

/** The job argument that tells an incremental job where its state is. */
public final class StatePlace {

    public static final String ARGUMENT = "--" + IncrementalKeys.STATE_ARGUMENT;

    private StatePlace() {}

    /** Where the runs of a Glue job look. */
    public static Optional<String> of(LiveJob live) {
        return Optional.ofNullable(live.job().nonOverridableArguments().get(ARGUMENT))
                .or(() -> Optional.ofNullable(live.job().defaultArguments().get(ARGUMENT)));
    }

    /** For a deploy: the place moves only if the job's settings name one, and not with {@code glue.bucket}. */
    public static JobDefinition keptUnlessSet(JobDefinition wanted, JobState live) {
        return ManagedKeys.of(wanted).arguments().contains(ARGUMENT) ? wanted : kept(wanted, live);
    }

    /** {@code wanted} with the place that the job has now. An earlier place would hold an earlier state. */
    public static JobDefinition kept(JobDefinition wanted, JobState live) {
        return live.job()
                .flatMap(StatePlace::of)
                .map(place -> wanted.withArgument(ARGUMENT, place))
                .orElse(wanted);
    }
}
