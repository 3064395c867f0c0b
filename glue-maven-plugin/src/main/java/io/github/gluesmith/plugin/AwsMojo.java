package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsSettings;
import io.github.gluesmith.plugin.aws.Uploads;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.maven.TypedCommand;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.job.Target;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that works on a module's jobs in an AWS account. */
abstract class AwsMojo extends JobsMojo {

    /** The settings that decide which AWS, and which jobs in it, a command means. */
    private static final List<String> OF_ENVIRONMENT =
            List.of("glue.region", "glue.endpoint", "glue.awsProfile", "glue.accountId", "glue.namePrefix");

    /** The AWS region. Default: that of <code>AWS_REGION</code> or the AWS profile. */
    @Parameter(property = "glue.region")
    private @Nullable String region;

    /** One URL for all AWS services, such as LocalStack's. Default: AWS itself. */
    @Parameter(property = "glue.endpoint")
    private @Nullable String endpoint;

    /** The AWS profile to use. It wins over keys in the environment. Default: the AWS SDK's own look-up. */
    @Parameter(property = "glue.awsProfile")
    private @Nullable String awsProfile;

    /** The only AWS account that this goal may work in. Default: any. */
    @Parameter(property = "glue.accountId")
    private @Nullable String accountId;

    /** The KMS key that encrypts what is written to S3, by ID, ARN or alias. Default: the bucket's own encryption. */
    @Parameter(property = "glue.kmsKey")
    private @Nullable String kmsKey;

    /** Goes before the name of each Glue job, as in <code>dev-</code>. Default: none. */
    @Parameter(property = "glue.namePrefix")
    private @Nullable String namePrefix;

    /** Allows work on a Glue job that Gluesmith didn't create, or that another project owns. */
    @Parameter(property = "glue.adopt", defaultValue = "false")
    private boolean adopt;

    @Override
    final void prepare() throws IOException {
        libraries().loadAwsClients();
    }

    final Aws connect() {
        return Aws.connect(
                new AwsSettings(
                        settings().text("region", region),
                        settings().text("endpoint", endpoint),
                        settings().text("awsProfile", awsProfile),
                        settings().text("accountId", accountId)),
                new Uploads(settings().text("kmsKey", kmsKey), getLog()::info));
    }

    final String namePrefix() {
        return settings().text("namePrefix", namePrefix).orElse("");
    }

    final boolean mayAdopt() {
        return settings().flag("adopt", adopt);
    }

    final boolean severalModulesHaveJobs() {
        return session.getProjects().stream().filter(EngineMojo::hasJobs).count() > 1;
    }

    final Owner owner() {
        return new Owner(project.getGroupId(), project.getArtifactId());
    }

    final Target target() {
        return new Target(owner(), namePrefix());
    }

    final List<ProjectJob> deployedJobs(ModuleJobs jobs) {
        return read(jobs).stream()
                .map(spec -> ProjectJob.deployed(spec, namePrefix(), jobs.parameters()))
                .toList();
    }

    /** The start of a command that works on this module, in this environment. */
    final String mvn() {
        return new TypedCommand(session, project).upToGoal(OF_ENVIRONMENT);
    }

    static List<JobSpec> read(ModuleJobs jobs) {
        Problems problems = new Problems();
        List<JobSpec> specs = jobs.read(problems);
        problems.throwIfErrors();
        return specs;
    }
}
