package io.github.gluesmith.plugin.release.live;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;

/** The tags of one job or trigger, which no other call of Glue's reads or changes. */
public final class GlueTags {

    private final Aws aws;
    private final String arn;

    /** Takes a resource such as {@code job/zips}. */
    GlueTags(Aws aws, String resource) {
        this.aws = aws;
        this.arn = aws.glueArn(resource);
    }

    /** Empty if the resource is gone. */
    public Optional<Map<String, String>> find() {
        return AwsCall.of("glue:GetTags", arn)
                .find(
                        EntityNotFoundException.class,
                        () -> aws.glue().getTags(get -> get.resourceArn(arn)).tags());
    }

    public void add(Map<String, String> tags) {
        AwsCall.of("glue:TagResource", arn)
                .make(() -> aws.glue().tagResource(tag -> tag.resourceArn(arn).tagsToAdd(tags)));
    }

    public void remove(Collection<String> keys) {
        AwsCall.of("glue:UntagResource", arn)
                .make(() ->
                        aws.glue().untagResource(untag -> untag.resourceArn(arn).tagsToRemove(keys)));
    }
}
