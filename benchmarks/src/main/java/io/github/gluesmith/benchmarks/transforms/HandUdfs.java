package io.github.gluesmith.benchmarks.transforms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.udf;

import com.amazonaws.encryptionsdk.AwsCrypto;
import com.amazonaws.encryptionsdk.CryptoAlgorithm;
import com.amazonaws.encryptionsdk.CryptoMaterialsManager;
import com.amazonaws.encryptionsdk.caching.CachingCryptoMaterialsManager;
import com.amazonaws.encryptionsdk.caching.LocalCryptoMaterialsCache;
import com.amazonaws.encryptionsdk.jce.JceMasterKey;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The functions that one would write where Spark has none, on the same libraries and with keys cached as they should be. */
final class HandUdfs {

    static final String LOCAL_KEY = "a key for benchmarks";
    static final String KEY_ARN = "arn:aws:kms:eu-west-1:111122223333:key/benchmarks";

    private static final Pattern SENTENCE_START = Pattern.compile("(?:^|[.!?]\\s+)\\p{L}");
    private static final PhoneNumberUtil PHONES = PhoneNumberUtil.getInstance();
    private static final ThreadLocal<Mac> MAC = ThreadLocal.withInitial(
            () -> HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, LOCAL_KEY.getBytes(UTF_8)));
    private static final AwsCrypto CRYPTO = AwsCrypto.builder()
            .withEncryptionAlgorithm(CryptoAlgorithm.ALG_AES_256_GCM_HKDF_SHA512_COMMIT_KEY)
            .build();
    private static final CryptoMaterialsManager DATA_KEYS = CachingCryptoMaterialsManager.newBuilder()
            .withMasterKeyProvider(JceMasterKey.getInstance(
                    new SecretKeySpec(DigestUtils.sha256(LOCAL_KEY), "AES"),
                    "gluesmith-local-key-NOT-SECRET",
                    KEY_ARN,
                    "AES/GCM/NoPadding"))
            .withCache(new LocalCryptoMaterialsCache(100))
            .withMaxAge(1, TimeUnit.HOURS)
            .build();

    private HandUdfs() {}

    static Column sentenceCase(Column column) {
        return text(
                column,
                value -> SENTENCE_START
                        .matcher(value.toLowerCase(Locale.ROOT))
                        .replaceAll(start -> start.group().toUpperCase(Locale.ROOT)));
    }

    static Column e164(Column column) {
        return text(column, value -> {
            PhoneNumber number = PHONES.parse(value, "US");
            if (!PHONES.isPossibleNumber(number)) {
                throw new IllegalArgumentException("No phone number: " + value);
            }
            return PHONES.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
        });
    }

    static Column hmac(Column column) {
        UDF1<byte @Nullable [], byte @Nullable []> hmac =
                bytes -> bytes == null ? null : MAC.get().doFinal(bytes);
        return udf(hmac, DataTypes.BinaryType).apply(column.cast(DataTypes.BinaryType));
    }

    static Column encrypt(Column column) {
        return text(
                column,
                value -> Base64.getEncoder()
                        .encodeToString(CRYPTO.encryptData(DATA_KEYS, value.getBytes(UTF_8), Map.of("type", "string"))
                                .getResult()));
    }

    static Column decrypt(Column column) {
        return text(
                column,
                cell -> new String(
                        CRYPTO.decryptData(DATA_KEYS, Base64.getDecoder().decode(cell))
                                .getResult(),
                        UTF_8));
    }

    private static Column text(Column column, UDF1<String, String> function) {
        UDF1<@Nullable String, @Nullable String> orNull = value -> value == null ? null : function.call(value);
        return udf(orNull, DataTypes.StringType).apply(column);
    }
}
