package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.it.aws.Clients;
import io.github.gluesmith.it.aws.S3Server;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.AwsCall;
import io.github.gluesmith.plugin.aws.Uploads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** What the plugin's S3 client adds to every object that it writes. */
class S3WritesIT {

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private final List<String> progress = new ArrayList<>();

    @BeforeEach
    void needsTheStandInsKey() {
        account.standIn();
    }

    @Test
    void encryptsWithTheKmsKeyIfOneIsSet() {
        HeadObjectResponse encrypted = upload(S3Server.KMS_KEY, 100);

        assertThat(encrypted.serverSideEncryptionAsString()).isEqualTo("aws:kms");
        assertThat(encrypted.ssekmsKeyId()).isEqualTo(S3Server.KMS_KEY);
        assertThat(upload(null, 100).ssekmsKeyId()).isNull();
        assertThat(progress).isEmpty();
    }

    @Test
    void aWrongKeyIsNamedAsTheCause() {
        assertThatThrownBy(() -> upload("alias/missing", 100)).hasMessageContainingAll("KMS key", "glue.kmsKey");
        assertThatThrownBy(() -> upload("my key", 100)).hasMessageStartingWith("Invalid glue.kmsKey 'my key'");
        assertThat(account.bucket().keys("")).isEmpty();
    }

    @Test
    void aLargeUploadShowsItsProgressOnce() {
        upload(null, 10_000_000);

        assertThat(account.bucket().objects("").getFirst().size()).isEqualTo(10_000_000);
        assertThat(progress)
                .containsExactlyElementsOf(IntStream.of(20, 40, 60, 80, 100)
                        .mapToObj(share -> "Uploading bundle.jar: " + share + "% of 10.0 MB")
                        .toList());
    }

    private HeadObjectResponse upload(String kmsKey, int size) {
        Optional<String> none = Optional.empty();
        Uploads uploads = new Uploads(Optional.ofNullable(kmsKey), progress::add);
        String bucket = account.bucket().name();
        try (Aws aws = Aws.connect(account.settings(Optional.of(Clients.REGION), none, none), uploads)) {
            AwsCall.of("s3:PutObject", "s3://" + bucket)
                    .make(() -> aws.s3()
                            .putObject(
                                    put -> put.bucket(bucket).key("a/bundle.jar"),
                                    RequestBody.fromBytes(new byte[size])));
            return aws.s3().headObject(head -> head.bucket(bucket).key("a/bundle.jar"));
        }
    }
}
