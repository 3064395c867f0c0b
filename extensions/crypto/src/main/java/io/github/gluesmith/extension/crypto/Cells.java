package io.github.gluesmith.extension.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.encryptionsdk.AwsCrypto;
import com.amazonaws.encryptionsdk.CryptoAlgorithm;
import com.amazonaws.encryptionsdk.CryptoResult;
import com.amazonaws.encryptionsdk.ParsedCiphertext;
import com.amazonaws.encryptionsdk.exception.AwsCryptoException;
import com.amazonaws.encryptionsdk.exception.CannotUnwrapDataKeyException;
import com.amazonaws.encryptionsdk.model.KeyBlob;
import io.github.gluesmith.rows.convert.TextCasts;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.support.Rewrite;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/** An encrypted cell is the Base64 of one message of the AWS Encryption SDK, with the value's type in its context. */
final class Cells {

    private static final String FORMAT_KEY = "gluesmith.format";
    private static final String FORMAT = "1";
    private static final String TYPE_KEY = "gluesmith.type";
    private static final int LARGEST_CELL_BYTES = 128 << 20;

    /** With key commitment, and without a signature, which would cost a millisecond a cell. */
    private static final AwsCrypto CRYPTO = AwsCrypto.builder()
            .withEncryptionAlgorithm(CryptoAlgorithm.ALG_AES_256_GCM_HKDF_SHA512_COMMIT_KEY)
            .build();

    private Cells() {}

    /** {@code type} is null where none is to be stored. */
    static String encrypt(byte[] plain, @Nullable String type, WrappingKey key, String column) {
        if (plain.length > LARGEST_CELL_BYTES) {
            throw new ProblemException(
                    "A cell of '" + column + "' is larger than the limit of 128 MiB. Split it, or filter its row out.");
        }
        Map<String, String> context =
                type == null ? Map.of(FORMAT_KEY, FORMAT) : Map.of(FORMAT_KEY, FORMAT, TYPE_KEY, type);
        try {
            return Base64.getEncoder()
                    .encodeToString(
                            CRYPTO.encryptData(key.dataKeys(), plain, context).getResult());
        } catch (SdkException | AwsCryptoException e) {
            throw new ProblemException(
                    Position.NONE,
                    "Cannot encrypt '" + column + "' with " + key.arn() + ": " + SparkMessages.of(e)
                            + " Check kms_key_arn, and that the job's role has kms:GenerateDataKey.",
                    e);
        }
    }

    /** The type that a cell's header names. That is not yet authentic: {@link #decrypt} checks it. */
    static Optional<String> storedType(String cell) {
        return parse(cell).map(message -> message.getEncryptionContextMap().get(TYPE_KEY));
    }

    /** The outcome for {@link Rewrite}. A reason never quotes the cell, which may not be encrypted at all. */
    static Row decrypt(String cell, String type, WrappingKey key, String column) {
        Optional<ParsedCiphertext> message = parse(cell);
        if (message.isEmpty()) {
            return Rewrite.fault("The cell is no encrypted message.");
        }
        try {
            return checked(CRYPTO.decryptData(key.dataKeys(), message.get()), type);
        } catch (SdkException | CannotUnwrapDataKeyException e) {
            throw new ProblemException(
                    Position.NONE, "Cannot decrypt '" + column + "'. " + whyNot(message.get(), key, e), e);
        } catch (AwsCryptoException e) {
            return Rewrite.fault("The cell was changed or cut short after it was encrypted.");
        }
    }

    private static Row checked(CryptoResult<byte[], ?> result, String type) {
        Map<String, String> context = result.getEncryptionContext();
        if (!context.getOrDefault(FORMAT_KEY, FORMAT).equals(FORMAT)) {
            throw new ProblemException("The cells were encrypted by a newer Gluesmith. Upgrade this job.");
        }
        String stored = context.get(TYPE_KEY);
        if (stored == null) {
            stored = type.equals(DataTypes.BinaryType.sql())
                            || TextCasts.decode(result.getResult()).isEmpty()
                    ? DataTypes.BinaryType.sql()
                    : DataTypes.StringType.sql();
        }
        // Versions of Spark differ in which names they quote.
        return stored.replace("`", "").equals(type.replace("`", ""))
                ? Rewrite.changed(result.getResult())
                : Rewrite.fault("The cell holds " + stored + ", but the column is " + type
                        + ". Say which to expect with 'schema'.");
    }

    private static String whyNot(ParsedCiphertext message, WrappingKey key, Exception failure) {
        List<KeyBlob> wrapped = message.getEncryptedKeyBlobs();
        boolean isLocal = wrapped.stream().anyMatch(blob -> blob.getProviderId().equals(WrappingKey.LOCAL_PROVIDER));
        if (isLocal != (key.localKey() != null)) {
            return isLocal
                    ? "It was encrypted offline with the local key, which a real run never uses. Encrypt it in a real run."
                    : "An offline run has only the local key. Take the sample from what Encrypt writes in glue:run.";
        }
        if (wrapped.stream()
                .noneMatch(blob -> new String(blob.getProviderInformation(), UTF_8).startsWith(key.arn()))) {
            return "It was encrypted with another key than " + key.arn() + ". Give that key as kms_key_arn.";
        }
        return SparkMessages.of(failure) + " Check that the job's role has kms:Decrypt on " + key.arn() + ".";
    }

    private static Optional<ParsedCiphertext> parse(String cell) {
        try {
            return Optional.of(new ParsedCiphertext(Base64.getMimeDecoder().decode(cell)));
        } catch (IllegalArgumentException | AwsCryptoException e) {
            return Optional.empty();
        }
    }
}
