package io.github.gluesmith.extension.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.encryptionsdk.CryptoMaterialsManager;
import com.amazonaws.encryptionsdk.MasterKeyProvider;
import com.amazonaws.encryptionsdk.caching.CachingCryptoMaterialsManager;
import com.amazonaws.encryptionsdk.caching.LocalCryptoMaterialsCache;
import com.amazonaws.encryptionsdk.jce.JceMasterKey;
import com.amazonaws.encryptionsdk.kmssdkv2.KmsMasterKeyProvider;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.Step;
import java.io.Serializable;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kms.KmsClient;

/**
 * The key that protects the cells' data keys.
 *
 * @param localKey stands in for KMS offline
 */
record WrappingKey(String arn, @Nullable String localKey) implements Serializable {

    /** What a cell's header names in place of "aws-kms" if the local key was used. */
    static final String LOCAL_PROVIDER = "gluesmith-local-key-NOT-SECRET";

    private static final Pattern KEY_ARN = Pattern.compile("arn:[a-z-]+:kms:[a-z0-9-]+:\\d{12}:key/[\\w-]+");

    static final Argument<String> ARN = Argument.required(
            "kms_key_arn",
            ValueType.TEXT.map(WrappingKey::checked),
            "The ARN of a symmetric KMS key, and not of an alias.");

    private static final int MOST_DATA_KEYS = 10_000;
    private static final int DATA_KEY_MINUTES = 15;

    /** Shared by a JVM's tasks, so that KMS is called for each data key and not for each cell. */
    private static final Map<WrappingKey, CryptoMaterialsManager> DATA_KEYS = new ConcurrentHashMap<>();

    static WrappingKey of(Step step) {
        return new WrappingKey(step.get(ARN), SharedArguments.localKey(step).orElse(null));
    }

    CryptoMaterialsManager dataKeys() {
        return DATA_KEYS.computeIfAbsent(
                this,
                key -> CachingCryptoMaterialsManager.newBuilder()
                        .withMasterKeyProvider(provider())
                        .withCache(new LocalCryptoMaterialsCache(MOST_DATA_KEYS))
                        .withMaxAge(DATA_KEY_MINUTES, TimeUnit.MINUTES)
                        .build());
    }

    private MasterKeyProvider<?> provider() {
        if (localKey != null) {
            return JceMasterKey.getInstance(
                    new SecretKeySpec(sha256(localKey), "AES"), LOCAL_PROVIDER, arn, "AES/GCM/NoPadding");
        }
        KmsClient client = AwsClients.build(KmsClient.builder(), arn);
        return KmsMasterKeyProvider.builder()
                .customRegionalClientSupplier(region -> client)
                .buildStrict(arn);
    }

    /** An alias would encrypt, but the Encryption SDK decrypts only with the key's own ARN. */
    private static String checked(String arn) {
        if (!KEY_ARN.matcher(arn.strip()).matches()) {
            throw new ProblemException(Hints.quote(arn) + " is no ARN of a KMS key. Give one such as "
                    + "arn:aws:kms:eu-west-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab.");
        }
        return arn.strip();
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
