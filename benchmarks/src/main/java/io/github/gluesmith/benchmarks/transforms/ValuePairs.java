package io.github.gluesmith.benchmarks.transforms;

import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.initcap;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.upper;

import io.github.gluesmith.extension.crypto.CryptographicHash;
import io.github.gluesmith.extension.crypto.Decrypt;
import io.github.gluesmith.extension.crypto.Encrypt;
import io.github.gluesmith.extension.phone.FormatPhoneNumber;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.StepContext;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.clean.FillWithMode;
import io.github.gluesmith.transform.clean.FormatCase;
import io.github.gluesmith.transform.derive.IntToIp;
import io.github.gluesmith.transform.derive.IpToInt;
import io.github.gluesmith.transform.derive.IsEven;
import io.github.gluesmith.transform.derive.MonthName;
import io.github.gluesmith.transform.duplicates.FlagDuplicateRows;
import io.github.gluesmith.transform.duplicates.FlagDuplicatesInColumn;
import io.github.gluesmith.transform.duplicates.RemoveDuplicates;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;

/** Glue's data integration transforms, which work on a column's values. */
final class ValuePairs {

    private static final String IP = "if(ip_number BETWEEN 0 AND 4294967295, concat_ws('.', ip_number div 16777216, "
            + "ip_number div 65536 % 256, ip_number div 256 % 256, ip_number % 256), null)";
    private static final String IP_NUMBER = "if(ip RLIKE '^((25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])([.](?!$)|$)){4}$', "
            + "bigint(split(ip, '[.]')[0]) * 16777216 + bigint(split(ip, '[.]')[1]) * 65536 "
            + "+ bigint(split(ip, '[.]')[2]) * 256 + bigint(split(ip, '[.]')[3]), null)";

    private static final StepContext OFFLINE = (StepContext) Proxy.newProxyInstance(
            StepContext.class.getClassLoader(),
            new Class<?>[] {StepContext.class},
            (proxy, method, values) -> switch (method.getName()) {
                case "localKey" -> Optional.of(HandUdfs.LOCAL_KEY);
                case "warn" -> null;
                default -> method.invoke(StepContext.standalone(), values);
            });

    /** Each input with its phone column encrypted, so that Decrypt is timed alone. */
    private static final Map<Dataset<Row>, Dataset<Row>> ENCRYPTED = new HashMap<>();

    private static final String KMS = "source_columns: phone, kms_key_arn: '" + HandUdfs.KEY_ARN + "'";

    private ValuePairs() {}

    static List<Pair> all() {
        return List.of(
                Pair.of(
                                "FlagDuplicatesInColumn",
                                frame -> FlagDuplicatesInColumn.apply(frame, "key", "flag", "True", "False"),
                                data -> flagged(data, col("key")))
                        .asStep("source_column: key, target_column: flag"),
                Pair.of(
                                "FlagDuplicateRows",
                                frame -> FlagDuplicateRows.apply(
                                        frame,
                                        "flag",
                                        "True",
                                        "False",
                                        frame.schema().size()),
                                data -> flagged(
                                        data,
                                        Stream.of(data.columns()).map(data::col).toArray(Column[]::new)))
                        .asStep("target_column: flag"),
                Pair.of(
                                "RemoveDuplicates",
                                frame -> RemoveDuplicates.apply(frame, "key"),
                                data -> ranked(data, col("key"))
                                        .filter("rank = 1")
                                        .drop("place", "rank"))
                        .asStep("source_column: key"),
                Pair.of(
                                "FillWithMode",
                                frame -> FillWithMode.apply(frame, "gappy", FillWithMode.ModeType.MINIMUM),
                                ValuePairs::filled)
                        .asStep("source_column: gappy, mode_type: MINIMUM"),
                Pair.of(
                                "FormatCase, UPPER",
                                frame -> FormatCase.apply(frame, "words", FormatCase.CaseType.UPPER),
                                data -> data.withColumn("words", upper(col("words"))))
                        .asStep("source_column: words, case_type: UPPER"),
                Pair.of(
                                "FormatCase, CAPITAL",
                                frame -> FormatCase.apply(frame, "words", FormatCase.CaseType.CAPITAL),
                                data -> data.withColumn("words", initcap(col("words"))))
                        .asStep("source_column: words, case_type: CAPITAL"),
                Pair.of(
                                "FormatCase, SENTENCE",
                                frame -> FormatCase.apply(frame, "words", FormatCase.CaseType.SENTENCE),
                                data -> data.withColumn("words", HandUdfs.sentenceCase(col("words"))))
                        .asStep("source_column: words, case_type: SENTENCE"),
                Pair.of(
                                "MonthName",
                                frame -> MonthName.apply(frame, "new", "day"),
                                adding("date_format(try_cast(day AS DATE), 'MMMM')"))
                        .asStep("source_column: day, target_column: new"),
                Pair.of(
                                "IsEven",
                                frame -> IsEven.apply(frame, "new", "gappy", "y", "n"),
                                adding("CASE WHEN gappy % 2 = 0 THEN 'y' WHEN gappy IS NOT NULL THEN 'n' END"))
                        .asStep("source_column: gappy, target_column: new, true_string: y, false_string: n"),
                Pair.of("IntToIp", frame -> IntToIp.apply(frame, "new", "ip_number"), adding(IP))
                        .asStep("source_column: ip_number, target_column: new"),
                Pair.of("IpToInt", frame -> IpToInt.apply(frame, "new", "ip"), adding(IP_NUMBER))
                        .asStep("source_column: ip, target_column: new"),
                Pair.of(
                                "FormatPhoneNumber",
                                frame -> FormatPhoneNumber.apply(
                                        frame, "phone", FormatPhoneNumber.Format.E164, "US", TransformOptions.DEFAULTS),
                                data -> data.withColumn("phone", HandUdfs.e164(col("phone"))))
                        .asStep("source_column: phone, default_region: US"),
                Pair.of(
                                "CryptographicHash",
                                frame -> offline(new CryptographicHash(), frame, "secret_id", "any"),
                                data -> data.withColumn("phone_hashed", base64(HandUdfs.hmac(col("phone")))))
                        .asStep("source_columns: phone, secret_id: any"),
                Pair.of(
                                "Encrypt",
                                ValuePairs::encrypt,
                                data -> data.withColumn("phone", HandUdfs.encrypt(col("phone"))))
                        .asStep(KMS)
                        .withOtherValues(),
                Pair.of(
                                "Decrypt",
                                frame -> offline(
                                        new Decrypt(),
                                        DynamicFrame.fromDF(encrypted(frame.toDF())),
                                        "kms_key_arn",
                                        HandUdfs.KEY_ARN,
                                        "schema",
                                        "phone STRING"),
                                data -> encrypted(data).withColumn("phone", HandUdfs.decrypt(col("phone"))))
                        .asSteps(List.of(
                                "input: rows, transform: Encrypt, " + KMS,
                                "input: step0, transform: Decrypt, schema: phone STRING, " + KMS)));
    }

    private static UnaryOperator<Dataset<Row>> adding(String sql) {
        return data -> data.withColumn("new", expr(sql));
    }

    private static Dataset<Row> ranked(Dataset<Row> data, Column... key) {
        return data.withColumn("place", monotonically_increasing_id())
                .withColumn("rank", row_number().over(Window.partitionBy(key).orderBy("place")));
    }

    private static Dataset<Row> flagged(Dataset<Row> data, Column... key) {
        return ranked(data, key)
                .withColumn("flag", expr("if(rank > 1, 'True', 'False')"))
                .drop("place", "rank");
    }

    private static Dataset<Row> filled(Dataset<Row> data) {
        Row mode = data.filter("gappy IS NOT NULL")
                .groupBy("gappy")
                .count()
                .orderBy(col("count").desc(), col("gappy"))
                .first();
        return data.withColumn("gappy", coalesce(col("gappy"), lit(mode.get(0))));
    }

    private static DynamicFrame encrypt(DynamicFrame frame) {
        return offline(new Encrypt(), frame, "kms_key_arn", HandUdfs.KEY_ARN);
    }

    private static Dataset<Row> encrypted(Dataset<Row> data) {
        return ENCRYPTED.computeIfAbsent(data, plain -> {
            String folder = "encrypted/" + UUID.randomUUID();
            encrypt(DynamicFrame.fromDF(plain)).toDF().write().parquet(folder);
            return plain.sparkSession().read().parquet(folder);
        });
    }

    /** Applies {@code transform} to the phone column. */
    private static DynamicFrame offline(
            GlueTransform<DynamicFrame> transform, DynamicFrame frame, String... namesAndValues) {
        Map<String, Object> arguments = new HashMap<>(Map.of("data_frame", frame, "source_columns", "phone"));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            arguments.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return transform.apply(ValueType.MAPPING.read(Node.of(arguments)), OFFLINE);
    }
}
