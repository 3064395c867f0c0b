package io.github.gluesmith.plugin.release;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.glue.Schedule;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.JobFields;
import io.github.gluesmith.plugin.release.store.JsonFiles;
import io.github.gluesmith.plugin.release.store.ReleaseFile;
import io.github.gluesmith.plugin.release.store.ReleaseStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.JobUpdate;

/** A release for a tool that owns the Glue jobs, such as Terraform or CDK. No job is marked as Gluesmith's. */
public final class Export {

    private static final int FORMAT = 1;

    /** The jobs by the names of their files. */
    private record Document(int format, Map<String, Job> jobs) {}

    /** Under the names of Glue's API. Every key is always there, with null for what isn't set. */
    private record Job(
            String name,
            @Nullable String description,
            @Nullable String role,
            String scriptLocation,
            String glueVersion,
            String workerType,
            int numberOfWorkers,
            String executionClass,
            int timeout,
            int maxRetries,
            int maxConcurrentRuns,
            boolean jobRunQueuingEnabled,
            List<String> connections,
            @Nullable String securityConfiguration,
            Map<String, String> defaultArguments,
            Map<String, String> tags,
            @Nullable Schedule schedule) {}

    private Export() {}

    /** Uploads the files that S3 lacks, and only then writes the definitions that point at them. */
    public static void publish(Release release, Aws aws, Path file, Consumer<String> log) throws IOException {
        for (ReleaseFile missing : release.missingFiles(aws)) {
            log.accept("Upload " + missing.uri());
            new ReleaseStore(aws).upload(missing);
        }
        Map<String, Job> jobs = new TreeMap<>();
        release.jobs().forEach(job -> jobs.put(job.spec().name(), exported(release.definition(job, aws))));
        JsonFiles.write(new Document(FORMAT, jobs), file);
    }

    private static Job exported(JobDefinition definition) {
        JobUpdate job = JobFields.set(definition, JobUpdate.builder());
        return new Job(
                definition.name(),
                job.description(),
                job.role(),
                job.command().scriptLocation(),
                job.glueVersion(),
                job.workerTypeAsString(),
                job.numberOfWorkers(),
                job.executionClassAsString(),
                job.timeout(),
                job.maxRetries(),
                job.executionProperty().maxConcurrentRuns(),
                job.jobRunQueuingEnabled(),
                job.connections() == null ? List.of() : job.connections().connections(),
                job.securityConfiguration(),
                definition.arguments(),
                definition.tags(),
                definition.schedule().orElse(null));
    }
}
