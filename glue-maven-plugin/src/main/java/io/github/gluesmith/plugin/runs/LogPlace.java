package io.github.gluesmith.plugin.runs;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.JobRun;

/**
 * Where in CloudWatch the driver of one run logs.
 *
 * @param since when the run began, if its streams may also hold earlier runs
 */
record LogPlace(String groupPrefix, String streamPrefix, String runId, Optional<Instant> since) {

    private static final String DEFAULT_GROUPS = "/aws-glue/jobs";

    /** Takes all the {@code arguments} that the run got, and the job's {@code role} by name or ARN. */
    static LogPlace of(JobRun run, Map<String, String> arguments, String role) {
        // The API documents the name with a closing slash, and its examples have none.
        String groups = requireNonNullElse(run.logGroupName(), DEFAULT_GROUPS).replaceFirst("/$", "");
        String security = requireNonNullElse(run.securityConfiguration(), "");
        if (groups.equals(DEFAULT_GROUPS) && !security.isEmpty()) {
            groups += "/" + security + "-role/" + role.substring(role.lastIndexOf('/') + 1);
        }
        Optional<String> streams = Optional.ofNullable(arguments.get("--custom-logStream-prefix"));
        return new LogPlace(
                arguments.getOrDefault("--custom-logGroup-prefix", groups),
                streams.orElse(run.id()),
                run.id(),
                streams.map(shared -> run.startedOn()));
    }

    String outputGroup() {
        return groupPrefix + "/output";
    }

    String errorGroup() {
        return groupPrefix + "/error";
    }

    /** AWS's pages differ on the suffix, and on whether a job's own prefix replaces the run's id or precedes it. */
    boolean isDriverStream(String name) {
        String bare = name.replaceFirst("-driver$", "");
        return bare.equals(streamPrefix) || bare.endsWith(runId);
    }
}
