package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.JobFields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.services.glue.model.CreateJobRequest;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.JobUpdate;

/** Glue's job API, in terms of {@link JobDefinition}. */
public final class GlueJobs {

    /** Glue refuses a capacity beside workers, and a visual job's graph would describe the wrong script. */
    private static final Set<String> NEVER_SENT =
            Set.of("MaxCapacity", "AllocatedCapacity", "CodeGenConfigurationNodes");

    private static final int LARGEST_PAGE = 1_000;

    private final Aws aws;

    public GlueJobs(Aws aws) {
        this.aws = aws;
    }

    public Optional<LiveJob> find(String name) {
        return call("GetJob", name)
                .find(
                        EntityNotFoundException.class,
                        () -> aws.glue().getJob(get -> get.jobName(name)).job())
                .flatMap(job -> tagsOf(name).find().map(tags -> new LiveJob(job, tags)));
    }

    public GlueTags tagsOf(String name) {
        return new GlueTags(aws, "job/" + name);
    }

    /** Creates the job together with its tags, so that it is never without its owner. */
    public void create(JobDefinition job) {
        CreateJobRequest request = copy(JobFields.set(job, JobUpdate.builder()), CreateJobRequest.builder())
                .name(job.name())
                .tags(job.tags())
                .build();
        AwsCall.of("glue:CreateJob and glue:TagResource", arn(job.name()))
                .make(() -> aws.glue().createJob(request));
    }

    /** UpdateJob resets whatever it isn't given, so the update starts from the live job. */
    public void update(JobDefinition job, LiveJob live) {
        JobUpdate update = JobFields.set(job, copy(live.job(), JobUpdate.builder()));
        call("UpdateJob", job.name())
                .make(() -> aws.glue()
                        .updateJob(request -> request.jobName(job.name()).jobUpdate(update)));
    }

    public void delete(String name) {
        call("DeleteJob", name).make(() -> aws.glue().deleteJob(delete -> delete.jobName(name)));
    }

    public List<String> namesTagged(Map<String, String> tag) {
        return AwsCall.of("glue:ListJobs", "*")
                .make(() ->
                        aws
                                .glue()
                                .listJobsPaginator(list -> list.tags(tag).maxResults(LARGEST_PAGE))
                                .jobNames()
                                .stream()
                                .toList());
    }

    /** The call of Glue's {@code operation} on the job {@code name}. */
    public AwsCall call(String operation, String name) {
        return AwsCall.of("glue:" + operation, arn(name));
    }

    private String arn(String name) {
        return aws.glueArn("job/" + name);
    }

    /** The SDK has three unrelated classes for a job. Copying by name also carries the fields that Glue adds later. */
    private static <B extends SdkPojo> B copy(SdkPojo from, B builder) {
        builder.sdkFieldNameToField().forEach((name, field) -> {
            SdkField<?> source = from.sdkFieldNameToField().get(name);
            if (source != null && !NEVER_SENT.contains(name)) {
                field.set(builder, source.getValueOrDefault(from));
            }
        });
        return builder;
    }
}
