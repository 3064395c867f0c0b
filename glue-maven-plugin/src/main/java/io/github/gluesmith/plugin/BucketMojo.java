package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.plugin.release.store.Bucket;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that uses the bucket in which releases are kept. */
abstract class BucketMojo extends AwsMojo {

    /** The S3 bucket for the jobs' code: its name, or <code>s3://BUCKET/FOLDER</code>. Required. */
    @Parameter(property = "glue.bucket")
    private @Nullable String bucket;

    /** The AWS account that must own the bucket. Default: the one deployed to. */
    @Parameter(property = "glue.bucketOwner")
    private @Nullable String bucketOwner;

    final Bucket bucket() {
        return Bucket.of(settings().text("bucket", bucket), bucketOwner());
    }

    final Optional<String> bucketOwner() {
        return settings().text("bucketOwner", bucketOwner);
    }

    final boolean hasBucket() {
        return settings().text("bucket", bucket).isPresent();
    }

    final void print(Plan plan) {
        plan.lines().forEach(getLog()::info);
        plan.warnings().forEach(getLog()::warn);
    }
}
