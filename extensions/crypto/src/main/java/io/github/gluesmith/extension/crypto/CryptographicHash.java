package io.github.gluesmith.extension.crypto;

import static io.github.gluesmith.extension.crypto.SharedArguments.COLUMNS;
import static io.github.gluesmith.extension.crypto.SharedArguments.ENTITY_FILTER;
import static io.github.gluesmith.extension.crypto.SharedArguments.FRAME;
import static io.github.gluesmith.rows.spark.Udfs.udf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.hex;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.md5;
import static org.apache.spark.sql.functions.replace;
import static org.apache.spark.sql.functions.sha1;
import static org.apache.spark.sql.functions.sha2;
import static org.apache.spark.sql.functions.unhex;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Adds {@code <column>_hashed} for each of some columns. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class CryptographicHash extends GlueTransform<DynamicFrame> {

    /** A hash. Those of HMAC take a secret. */
    public enum Algorithm {
        MD5,
        SHA1,
        SHA256,
        SHA512,
        HMAC_MD5,
        HMAC_SHA1,
        HMAC_SHA256,
        HMAC_SHA512;

        private boolean takesSecret() {
            return name().startsWith("HMAC_");
        }
    }

    /** How a hash is written. */
    public enum OutputFormat {
        BASE64,
        HEX
    }

    private static final Argument<String> SECRET_ID = Argument.optional(
            "secret_id",
            ValueType.TEXT,
            "The ARN or name of the secret in Secrets Manager whose bytes are the key. HMAC needs it.");
    private static final Argument<Algorithm> ALGORITHM = Argument.withDefault(
            "algorithm",
            ValueType.oneOf(Algorithm.class),
            "HMAC_SHA256",
            "MD5, SHA1, SHA256 or SHA512, each also with HMAC_ in front.");
    private static final Argument<String> SECRET_VERSION = Argument.optional(
            "secret_version",
            ValueType.TEXT,
            "The secret's version id or staging label. Without it, the current version.");
    private static final Argument<Boolean> CREATE = Argument.withDefault(
            "create_secret_if_missing",
            ValueType.BOOLEAN,
            "false",
            "Whether to create a missing secret, with a random key.");
    private static final Argument<OutputFormat> OUTPUT_FORMAT = Argument.withDefault(
            "output_format", ValueType.oneOf(OutputFormat.class), "BASE64", "BASE64, or HEX in lower case.");

    public CryptographicHash() {
        super(Signature.of(
                        "Adds a hash of each of some columns.",
                        DynamicFrame.class,
                        "The input, source columns included, and for each of them a column that ends in _hashed. Null gives null.")
                .taking(FRAME, COLUMNS, SECRET_ID, ALGORITHM, SECRET_VERSION, CREATE, OUTPUT_FORMAT, ENTITY_FILTER)
                .refusing(
                        "A column is unknown, a new column exists, HMAC has no secret, or the secret cannot be read."));
    }

    /** Hashes with HMAC_SHA256, and writes Base64. */
    public static Dataset<Row> apply(Dataset<Row> data, List<String> sourceColumns, String secretId) {
        return apply(DynamicFrame.fromDF(data), sourceColumns, secretId, Algorithm.HMAC_SHA256, OutputFormat.BASE64)
                .toDF();
    }

    /** {@code secretId} is null for an algorithm that takes no secret. */
    public static DynamicFrame apply(
            DynamicFrame frame,
            List<String> sourceColumns,
            @Nullable String secretId,
            Algorithm algorithm,
            OutputFormat format) {
        Map<String, Object> arguments = new HashMap<>(Map.of(
                FRAME.name(),
                frame,
                COLUMNS.name(),
                sourceColumns,
                ALGORITHM.name(),
                algorithm.name(),
                OUTPUT_FORMAT.name(),
                format.name()));
        Optional.ofNullable(secretId).ifPresent(id -> arguments.put(SECRET_ID.name(), id));
        return new CryptographicHash().apply(arguments);
    }

    @Override
    public void check(Arguments arguments) {
        Optional<String> secret = arguments.find(SECRET_ID);
        if (arguments.get(ALGORITHM).takesSecret() && secret.isEmpty()) {
            throw new ProblemException(
                    arguments.position(ALGORITHM),
                    arguments.get(ALGORITHM) + " needs a key. Name a secret with 'secret_id'.");
        }
        if (arguments.get(CREATE)
                && (arguments.isGiven(SECRET_VERSION)
                        || secret.filter(id -> id.startsWith("arn:")).isPresent())) {
            throw new ProblemException(
                    arguments.position(CREATE),
                    "AWS picks the ARN and version of a new secret. Give 'secret_id' a plain name, and leave 'secret_version' out.");
        }
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        Map<String, Column> cells = new LinkedHashMap<>();
        StructType taken = frame.schema();
        for (ColumnPath.Field field : SharedArguments.fields(step, Plaintext::takes, Plaintext.TYPES)) {
            String name = new ColumnPath(List.of(String.join("_", field.names()) + "_hashed"), step.position(COLUMNS))
                    .asNewColumn(taken, frame.name());
            taken = taken.add(name, DataTypes.StringType);
            cells.put(name, Plaintext.bytes(field));
        }
        UnaryOperator<Column> hash = step.get(ALGORITHM).takesSecret() ? keyed(step) : unkeyed(step);
        cells.replaceAll((name, bytes) -> hash.apply(bytes));
        return step.result(frame.rows().change(data -> data.withColumns(cells)));
    }

    private static UnaryOperator<Column> keyed(Step step) {
        String algorithm = step.get(ALGORITHM).name().replace("HMAC_", "Hmac");
        UserDefinedFunction hmac = udf(new Hmac(algorithm, keySource(step)), DataTypes.BinaryType);
        return step.get(OUTPUT_FORMAT) == OutputFormat.HEX
                ? cell -> lower(hex(hmac.apply(cell)))
                : cell -> inBase64(hmac.apply(cell));
    }

    private static UnaryOperator<Column> unkeyed(Step step) {
        Algorithm algorithm = step.get(ALGORITHM);
        if (step.find(SECRET_ID).isPresent()) {
            step.context()
                    .warn(algorithm
                            + " doesn't use the secret, so anyone can test a guess against the hashes. Use HMAC_"
                            + algorithm + ", or leave secret_id out.");
        }
        UnaryOperator<Column> inHex = cell -> switch (algorithm) {
            case MD5 -> md5(cell);
            case SHA1 -> sha1(cell);
            default -> sha2(cell, algorithm == Algorithm.SHA256 ? 256 : 512);
        };
        return step.get(OUTPUT_FORMAT) == OutputFormat.HEX ? inHex : cell -> inBase64(unhex(inHex.apply(cell)));
    }

    private static Hmac.KeySource keySource(Step step) {
        String localKey = SharedArguments.localKey(step).orElse(null);
        if (localKey != null) {
            return () -> localKey.getBytes(UTF_8);
        }
        if (!step.context().mayRead()) {
            return () -> {
                throw new IllegalStateException("Validation has no rows to hash");
            };
        }
        return Secret.find(step.get(SECRET_ID), step.find(SECRET_VERSION), step.get(CREATE));
    }

    /** Spark breaks Base64 into lines, as for e-mail. */
    private static Column inBase64(Column bytes) {
        return replace(base64(bytes), lit("\r\n"));
    }
}
