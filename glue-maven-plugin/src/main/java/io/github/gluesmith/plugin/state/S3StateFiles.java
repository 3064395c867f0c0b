package io.github.gluesmith.plugin.state;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.state.StateFolder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/**
 * A state in S3.
 *
 * @param folder with its closing slash
 * @param owner the account that must own the bucket
 */
public record S3StateFiles(Aws aws, String bucket, String folder, String owner) implements StateFiles {

    private static final Pattern PLACE = Pattern.compile("(?i)s3[an]?://([^/]+)(.*)");

    /** The state of {@code job} below {@code place}, which is a value of {@code --gluesmith-state}. */
    public static S3StateFiles of(Aws aws, String place, String job, Optional<String> owner) {
        Matcher parts = PLACE.matcher(place);
        if (!parts.matches()) {
            throw new ProblemException("Cannot reach the state at " + Hints.quote(place)
                    + ". Name s3://BUCKET/FOLDER or a local folder with -Dglue.statePath.");
        }
        // Hadoop, which the job reads it through, takes several slashes as one.
        String folder = (parts.group(2) + "/" + StateFolder.nameFor(job) + "/").replaceAll("/+", "/");
        return new S3StateFiles(aws, parts.group(1), folder.substring(1), owner.orElse(aws.account()));
    }

    @Override
    public List<String> names() {
        return AwsCall.of("s3:ListBucket", toString())
                .make(() -> aws
                        .s3()
                        .listObjectsV2Paginator(
                                list -> list.bucket(bucket).prefix(folder).expectedBucketOwner(owner))
                        .contents()
                        .stream()
                        .map(object -> object.key().substring(folder.length()))
                        .toList());
    }

    @Override
    public Optional<byte[]> read(String name) {
        return AwsCall.of("s3:GetObject", this + "/" + name)
                .find(
                        NoSuchKeyException.class,
                        () -> aws.s3()
                                .getObjectAsBytes(get ->
                                        get.bucket(bucket).key(folder + name).expectedBucketOwner(owner))
                                .asByteArray());
    }

    @Override
    public void add(StateFolder.NewFile file) {
        AwsCall.of("s3:PutObject", this + "/" + file.name())
                .make(() -> aws.s3()
                        .putObject(
                                put -> put.bucket(bucket)
                                        .key(folder + file.name())
                                        .expectedBucketOwner(owner),
                                RequestBody.fromBytes(file.content())));
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + folder.substring(0, folder.length() - 1);
    }
}
