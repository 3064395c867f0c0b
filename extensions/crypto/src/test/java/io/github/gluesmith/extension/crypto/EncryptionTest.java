package io.github.gluesmith.extension.crypto;

import static io.github.gluesmith.extension.crypto.StandInKeys.AWS;
import static io.github.gluesmith.transform.Harness.frame;
import static io.github.gluesmith.transform.Harness.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.amazonaws.encryptionsdk.AwsCrypto;
import com.amazonaws.encryptionsdk.kmssdkv2.KmsMasterKeyProvider;
import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Harness;
import io.github.gluesmith.transform.TransformOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EncryptionTest {

    private static final List<String> PHONE = List.of("phone");
    private static final String PHONES = "VALUES (1, '1234560000'), (2, '1234560000'), (3, null) AS t(id, phone)";

    private final String key = AWS.newKey();

    @BeforeEach
    void start() {
        AWS.reset();
    }

    @Test
    void offlineAwsExampleComesBackUnderAMarkedKeyThatARealRunRefuses() {
        DynamicFrame encrypted = stored(Harness.of(new Encrypt())
                .touching("phone")
                .withRandomValues()
                .apply("data_frame", frame(PHONES), "source_columns", PHONE, "kms_key_arn", key));
        List<String> cells = cells(encrypted);
        assertThat(cells).doesNotHaveDuplicates().endsWith((String) null);
        assertThat(new String(Base64.getDecoder().decode(cells.get(0)), UTF_8))
                .contains("NOT-SECRET")
                .doesNotContain("1234560000");

        assertThat(json(Harness.of(new Decrypt())
                        .touching("phone")
                        .apply("data_frame", encrypted, "source_columns", PHONE, "kms_key_arn", key)))
                .isEqualTo(json(frame(PHONES)));
        assertThat(problem(() -> decrypt(encrypted, key).toDF())).contains("encrypted offline with the local key");
        assertThat(AWS.calls).isEmpty();
    }

    @Test
    void decryptsACellOfVersion1() throws IOException {
        String cell = Files.readString(Path.of("src/test/resources/stored-formats/v1/cell.txt"))
                .strip();

        assertThat(json(Harness.of(new Decrypt())
                        .touching("phone")
                        .apply(
                                "data_frame",
                                frame("VALUES ('" + cell + "') AS t(phone)"),
                                "schema",
                                "phone BIGINT",
                                "source_columns",
                                PHONE,
                                "kms_key_arn",
                                "arn:aws:kms:eu-west-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab")))
                .isEqualTo(json(frame("VALUES (4083415669L) AS t(phone)")));
    }

    @Test
    void everyTypeComesBackInAnyTimeZone() {
        SparkSession berlin = TestSpark.fresh();
        berlin.conf().set("spark.sql.session.timeZone", "Europe/Berlin");
        Dataset<Row> values = berlin.sql("""
                SELECT '' AS text, X'FF00' AS bytes, 9007199254740993L AS whole, 0.1D + 0.2D AS near, 1.500BD AS exact, true AS truth,
                DATE'1500-01-02' AS day, TIMESTAMP'2026-10-25 00:30:00.000001Z' AS moment, TIMESTAMP_NTZ'2027-01-02 03:04:05.000006' AS clock,
                named_struct('a b', array(double('NaN'), null), 'm', map('k', TIMESTAMP'2026-10-25 01:30:00.000001Z')) AS nested""");
        List<String> all = List.of(values.columns());
        Dataset<Row> encrypted = Encrypt.apply(values, all, key);
        assertThat(encrypted.schema().fields())
                .allMatch(field -> field.dataType().equals(DataTypes.StringType));

        DynamicFrame decrypted =
                Decrypt.apply(stored(DynamicFrame.fromDF(encrypted)), all, key, TransformOptions.DEFAULTS);
        assertThat(Types.relaxed(decrypted.schema())).isEqualTo(Types.relaxed(values.schema()));
        assertThat(decrypted.toDF().first().toString().replaceAll("\\[B@\\w+", ""))
                .isEqualTo(values.first().toString().replaceAll("\\[B@\\w+", ""));
        assertThat(decrypted.toDF().first().<byte[]>getAs("bytes")).containsExactly(0xFF, 0);
    }

    @Test
    void kmsIsCalledAtMostOnceATask() {
        DynamicFrame numbers = frame("SELECT id, id AS phone FROM range(0, 2000, 1, 4)");
        DynamicFrame encrypted = stored(Encrypt.apply(numbers, PHONE, key));
        assertThat(AWS.calls).containsOnly("GenerateDataKey").hasSizeLessThanOrEqualTo(4);
        AWS.reset();
        assertThat(json(decrypt(encrypted, key))).isEqualTo(json(numbers));
        assertThat(AWS.calls).containsOnly("Decrypt").hasSizeLessThanOrEqualTo(4);
    }

    @Test
    void theEncryptionSdkReadsOurCellsAndWeReadItsMessages() {
        KmsMasterKeyProvider kms = KmsMasterKeyProvider.builder().buildStrict(key);
        String ours = cells(Encrypt.apply(frame(PHONES), PHONE, key)).get(0);
        assertThat(AwsCrypto.standard()
                        .decryptData(kms, Base64.getDecoder().decode(ours))
                        .getResult())
                .asString(UTF_8)
                .isEqualTo("1234560000");

        String theirs = Base64.getEncoder()
                .encodeToString(AwsCrypto.standard()
                        .encryptData(kms, "é".getBytes(UTF_8))
                        .getResult());
        assertThat(json(decrypt(frame("SELECT '" + theirs + "' AS phone"), key)))
                .containsExactly("{'phone':'é'}");
    }

    @Test
    void aTypeIsStatedForValidationOrLeftOutOfTheCells() {
        DynamicFrame number = frame("SELECT 1 AS id, 42L AS phone");
        DynamicFrame offline = stored(Harness.of(new Encrypt())
                .touching("phone")
                .withRandomValues()
                .apply("data_frame", number, "source_columns", PHONE, "kms_key_arn", key));
        assertThat(json(Harness.of(new Decrypt())
                        .touching("phone")
                        .apply(
                                "data_frame",
                                offline,
                                "source_columns",
                                PHONE,
                                "kms_key_arn",
                                key,
                                "schema",
                                "PHONE BIGINT")))
                .containsExactly("{'id':1,'phone':42}");

        DynamicFrame untyped = stored(new Encrypt()
                .apply(Map.of(
                        "data_frame",
                        number,
                        "source_columns",
                        PHONE,
                        "kms_key_arn",
                        key,
                        "preserve_data_type",
                        false)));
        assertThat(json(decrypt(untyped, key))).containsExactly("{'id':1,'phone':'42'}");
    }

    @Test
    void aBadCellIsAnErrorRecordThatHoldsNothingDecrypted() {
        String good = cells(Encrypt.apply(frame("SELECT 1, 'hush-hush' AS phone"), PHONE, key))
                .get(0);
        String number =
                cells(Encrypt.apply(frame("SELECT 1, 42 AS phone"), PHONE, key)).get(0);
        byte[] changed = Base64.getDecoder().decode(good);
        changed[changed.length - 20] ^= 1;
        String rows = Stream.of(
                        good,
                        Base64.getEncoder().encodeToString(changed),
                        good.substring(0, good.length() - 24),
                        "in the clear",
                        "",
                        number)
                .map(cell -> "('" + good + "', '" + cell + "')")
                .collect(joining(", "));
        DynamicFrame decrypted = Decrypt.apply(
                frame("VALUES " + rows + " AS t(name, phone)"),
                List.of("name", "phone"),
                key,
                TransformOptions.DEFAULTS);

        assertThat(json(decrypted)).containsExactly("{'name':'hush-hush','phone':'hush-hush'}");
        assertThat(json(decrypted.errorsAsDynamicFrame()))
                .noneMatch(error -> error.contains("hush-hush"))
                .satisfiesExactly(
                        error -> assertThat(error).contains("changed or cut short"),
                        error -> assertThat(error).contains("changed or cut short"),
                        error -> assertThat(error).contains("no encrypted message"),
                        error -> assertThat(error).contains("no encrypted message"),
                        error -> assertThat(error).contains("holds INT, but the column is STRING"));
    }

    @Test
    void anotherKeyOrARefusalFailsTheRun() {
        DynamicFrame encrypted = stored(Encrypt.apply(frame(PHONES), PHONE, key));
        assertThat(problem(() -> decrypt(encrypted, AWS.newKey()).toDF())).contains("with another key");
        AWS.denied.addAll(List.of("GenerateDataKey", "Decrypt"));
        assertThat(problem(() -> decrypt(encrypted, key).toDF())).contains("AccessDeniedException", "kms:Decrypt");
        assertThat(problem(() -> json(Encrypt.apply(frame(PHONES), PHONE, AWS.newKey()))))
                .contains("AccessDeniedException", "kms:GenerateDataKey");
    }

    @Test
    void whatCouldNotBeDecryptedAgainIsRefused() {
        DynamicFrame rows =
                frame("SELECT map(1, 2) AS m, named_struct('a', 1) AS box, named_struct(repeat('x', 1024), 1) AS wide");
        assertThatThrownBy(() -> Encrypt.apply(rows, List.of("m", "box", "BOX.a"), key))
                .hasMessageContainingAll("which is MAP<INT, INT>", "'box.a' overlaps 'box'");
        assertThatThrownBy(() -> Encrypt.apply(rows, List.of("wide"), key)).hasMessageContaining("1 KB or more");
        assertThatThrownBy(() -> Encrypt.apply(rows, List.of("box"), "arn:aws:kms:eu-west-1:111122223333:alias/pii"))
                .hasMessageContaining("is no ARN of a KMS key");
    }

    private static DynamicFrame decrypt(DynamicFrame encrypted, String key) {
        return Decrypt.apply(encrypted, PHONE, key, TransformOptions.DEFAULTS.withStageThreshold(100));
    }

    /** The rows as another job would read them. */
    private static DynamicFrame stored(DynamicFrame frame) {
        return DynamicFrame.fromDF(
                TestSpark.session().createDataFrame(frame.toDF().collectAsList(), frame.schema()));
    }

    private static List<String> cells(DynamicFrame encrypted) {
        return encrypted.toDF().collectAsList().stream()
                .map(row -> row.getString(1))
                .toList();
    }

    private static String problem(Runnable work) {
        return ProblemException.behind(catchThrowable(work::run)).orElseThrow().getMessage();
    }
}
