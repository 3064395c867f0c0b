package io.github.gluesmith.extension.crypto;

import static io.github.gluesmith.extension.crypto.SharedArguments.COLUMNS;
import static io.github.gluesmith.extension.crypto.SharedArguments.ENTITY_FILTER;
import static io.github.gluesmith.extension.crypto.SharedArguments.FRAME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.udf;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Replaces the values of some columns with messages of the AWS Encryption SDK. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Encrypt extends GlueTransform<DynamicFrame> {

    private static final int LONGEST_TYPE_BYTES = 1023;

    private static final Argument<Boolean> PRESERVE_TYPE = Argument.withDefault(
            "preserve_data_type",
            ValueType.BOOLEAN,
            "true",
            "Whether each cell names the column's type, unencrypted, for Decrypt to restore. Otherwise Decrypt gives text.");

    public Encrypt() {
        super(
                Signature.of(
                                "Encrypts some columns in place with a KMS key.",
                                DynamicFrame.class,
                                "The input's rows and columns, with Base64 text in the source columns. Null stays null.")
                        .taking(FRAME, COLUMNS, WrappingKey.ARN, ENTITY_FILTER, PRESERVE_TYPE)
                        .refusing(
                                "A column is unknown, or its type takes 1 KB or more to write. A run fails if KMS refuses, or a cell is over 128 MiB."));
    }

    public static Dataset<Row> apply(Dataset<Row> data, List<String> sourceColumns, String kmsKeyArn) {
        return apply(DynamicFrame.fromDF(data), sourceColumns, kmsKeyArn).toDF();
    }

    public static DynamicFrame apply(DynamicFrame frame, List<String> sourceColumns, String kmsKeyArn) {
        return new Encrypt()
                .apply(Map.of(FRAME.name(), frame, COLUMNS.name(), sourceColumns, WrappingKey.ARN.name(), kmsKeyArn));
    }

    @Override
    protected DynamicFrame run(Step step) {
        WrappingKey key = WrappingKey.of(step);
        Map<ColumnPath.Field, Column> cells = new LinkedHashMap<>();
        for (ColumnPath.Field field : SharedArguments.fields(step, Plaintext::takes, Plaintext.TYPES)) {
            String type = step.get(PRESERVE_TYPE) ? typeToStore(field, step) : null;
            String column = field.toString();
            UDF1<byte @Nullable [], @Nullable String> encrypt =
                    plain -> plain == null ? null : Cells.encrypt(plain, type, key, column);
            cells.put(
                    field,
                    udf(encrypt, DataTypes.StringType).asNondeterministic().apply(Plaintext.bytes(field)));
        }
        return step.result(step.get(FRAME).rows().replace(cells));
    }

    private static String typeToStore(ColumnPath.Field field, Step step) {
        String type = Types.relaxed(field.type()).sql();
        if (type.getBytes(UTF_8).length > LONGEST_TYPE_BYTES) {
            throw new ProblemException(
                    step.position(COLUMNS),
                    "The type of '" + field
                            + "' takes 1 KB or more, which is too much for every cell. Encrypt its fields one by "
                            + "one, or set preserve_data_type to false.");
        }
        return type;
    }
}
