package io.github.gluesmith.it.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.plugin.aws.Aws;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A server that let a conditional write through would make every test of a race pass. */
@Tag(TestAccount.ALSO_REAL)
class S3ServerIT {

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @Test
    void refusesARepeatedConditionalWrite() {
        PutObjectRequest once = PutObjectRequest.builder()
                .bucket(account.bucket().name())
                .key("commit")
                .ifNoneMatch("*")
                .build();
        try (Aws aws = account.connect()) {
            aws.s3().putObject(once, RequestBody.fromString("first"));

            assertThatThrownBy(() -> aws.s3().putObject(once, RequestBody.fromString("second")))
                    .isInstanceOfSatisfying(
                            S3Exception.class, e -> assertThat(e.statusCode()).isEqualTo(412));
        }
        assertThat(account.bucket().bytes("commit")).asString().isEqualTo("first");
    }
}
