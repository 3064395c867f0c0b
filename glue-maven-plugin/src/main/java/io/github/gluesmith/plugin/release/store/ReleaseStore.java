package io.github.gluesmith.plugin.release.store;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import java.util.Base64;
import java.util.HexFormat;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Release files in S3. */
public final class ReleaseStore {

    private static final int MOST_UPLOAD_RACES = 3;

    private final Aws aws;

    public ReleaseStore(Aws aws) {
        this.aws = aws;
    }

    public boolean holds(ReleaseFile file) {
        return AwsCall.of("s3:GetObject", file.uri()).make(() -> {
            try {
                if (file.isScript()) {
                    byte[] script = aws.s3()
                            .getObjectAsBytes(get -> get.bucket(file.bucket().name())
                                    .key(file.key())
                                    .expectedBucketOwner(owner(file)))
                            .asByteArray();
                    return ReleaseFile.at(file.bucket(), file.key(), RequestBody.fromBytes(script))
                            .sha256()
                            .equals(file.sha256());
                }
                aws.s3()
                        .headObject(head -> head.bucket(file.bucket().name())
                                .key(file.key())
                                .expectedBucketOwner(owner(file)));
                return true;
            } catch (S3Exception e) {
                // Without s3:ListBucket a missing key gives 403. If more is wrong, the upload's reply says what.
                if (e.statusCode() == 404 || e.statusCode() == 403) {
                    return false;
                }
                throw e;
            }
        });
    }

    /** Uploads {@code file}, and says whether it was the first to. S3 checks the bytes against their hash. */
    public boolean upload(ReleaseFile file) {
        PutObjectRequest request = PutObjectRequest.builder()
                .bucket(file.bucket().name())
                .key(file.key())
                .expectedBucketOwner(owner(file))
                .ifNoneMatch(file.isScript() ? null : "*")
                .checksumSHA256(
                        Base64.getEncoder().encodeToString(HexFormat.of().parseHex(file.sha256())))
                .build();
        return AwsCall.of("s3:PutObject", file.uri()).make(() -> {
            for (int race = 1; ; race++) {
                try {
                    aws.s3().putObject(request, file.content());
                    return true;
                } catch (S3Exception e) {
                    if (e.statusCode() == 412) {
                        return false;
                    }
                    if (e.statusCode() != 409 || race == MOST_UPLOAD_RACES) {
                        throw e;
                    }
                }
            }
        });
    }

    private String owner(ReleaseFile file) {
        return file.bucket().ownerIn(aws);
    }
}
