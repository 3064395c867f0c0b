package io.github.gluesmith.extension.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.GetSecretValueRequest;
import software.amazon.awssdk.services.secretsmanager.model.GetSecretValueResponse;
import software.amazon.awssdk.services.secretsmanager.model.ResourceExistsException;
import software.amazon.awssdk.services.secretsmanager.model.ResourceNotFoundException;

/** One version of a secret in Secrets Manager. Its value never changes, so a JVM fetches it once. */
record Secret(String arn, String versionId) implements Hmac.KeySource {

    private static final int NEW_KEY_BYTES = 32;

    /** A shorter version is a staging label, such as AWSPREVIOUS. */
    private static final int SHORTEST_VERSION_ID = 32;

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Map<Secret, byte[]> VALUES = new ConcurrentHashMap<>();

    /** Settles the version, so that all tasks use one key even if the secret is rotated during the run. */
    static Secret find(String id, Optional<String> version, boolean createIfMissing) {
        GetSecretValueRequest.Builder request = GetSecretValueRequest.builder().secretId(id);
        version.ifPresent(text -> {
            if (text.length() < SHORTEST_VERSION_ID) {
                request.versionStage(text);
            } else {
                request.versionId(text);
            }
        });
        return ask(id, client -> {
            try {
                return of(client.getSecretValue(request.build()));
            } catch (ResourceNotFoundException e) {
                if (!createIfMissing) {
                    throw e;
                }
                return create(client, id);
            }
        });
    }

    @Override
    public byte[] key() {
        return VALUES.computeIfAbsent(
                this,
                secret -> ask(arn, client -> {
                    GetSecretValueResponse value = client.getSecretValue(
                            request -> request.secretId(arn).versionId(versionId));
                    return value.secretString() == null
                            ? value.secretBinary().asByteArray()
                            : value.secretString().getBytes(UTF_8);
                }));
    }

    private static Secret create(SecretsManagerClient client, String name) {
        byte[] key = new byte[NEW_KEY_BYTES];
        RANDOM.nextBytes(key);
        try {
            var created = client.createSecret(request ->
                    request.name(name).secretString(Base64.getEncoder().encodeToString(key)));
            return new Secret(created.arn(), created.versionId());
        } catch (ResourceExistsException e) {
            // Another run was first.
            return of(client.getSecretValue(request -> request.secretId(name)));
        }
    }

    private static Secret of(GetSecretValueResponse value) {
        return new Secret(value.arn(), value.versionId());
    }

    private static <T> T ask(String id, Function<SecretsManagerClient, T> question) {
        try (SecretsManagerClient client = AwsClients.build(SecretsManagerClient.builder(), id)) {
            return question.apply(client);
        } catch (SdkException e) {
            throw new ProblemException(
                    Position.NONE,
                    "Cannot get the secret " + Hints.quote(id) + ": " + SparkMessages.of(e)
                            + " Check secret_id and secret_version, and that the job's role has secretsmanager:GetSecretValue.",
                    e);
        }
    }
}
