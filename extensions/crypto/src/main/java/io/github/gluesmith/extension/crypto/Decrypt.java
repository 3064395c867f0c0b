package io.github.gluesmith.extension.crypto;

import static io.github.gluesmith.extension.crypto.SharedArguments.COLUMNS;
import static io.github.gluesmith.extension.crypto.SharedArguments.FRAME;
import static io.github.gluesmith.rows.spark.Udfs.udf;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.support.Rewrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Restores the columns that {@link Encrypt} replaced. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Decrypt extends GlueTransform<DynamicFrame> {

    /** Enough to get past a few broken cells. */
    private static final int CELLS_TO_LOOK_AT = 100;

    private static final Argument<StructType> SCHEMA = Argument.optional(
            "schema",
            SchemaText.TYPE,
            "The types of the decrypted columns, as in \"phone BIGINT\". A column that it leaves out takes the type in its first cells.");

    public Decrypt() {
        super(
                Signature.of(
                                "Decrypts some columns in place with a KMS key.",
                                DynamicFrame.class,
                                "The input's rows and columns, with the values and types that were encrypted.")
                        .taking(FRAME, COLUMNS, WrappingKey.ARN, SCHEMA)
                        .taking(TransformOptions.ARGUMENTS)
                        .refusing(
                                "A column is unknown or holds no text. A run fails if KMS refuses, or another key was used.")
                        .rejecting(
                                "A cell is one if it is no encrypted message, was changed, or holds another type than its column."));
    }

    public static Dataset<Row> apply(Dataset<Row> data, List<String> sourceColumns, String kmsKeyArn) {
        return apply(DynamicFrame.fromDF(data), sourceColumns, kmsKeyArn, TransformOptions.DEFAULTS)
                .toDF();
    }

    public static DynamicFrame apply(
            DynamicFrame frame, List<String> sourceColumns, String kmsKeyArn, TransformOptions options) {
        return new Decrypt()
                .apply(options.addTo(
                        Map.of(FRAME.name(), frame, COLUMNS.name(), sourceColumns, WrappingKey.ARN.name(), kmsKeyArn)));
    }

    @Override
    protected DynamicFrame run(Step step) {
        List<ColumnPath.Field> fields = SharedArguments.fields(step, StringType.class::isInstance, "text");
        Map<String, DataType> declared = declaredTypes(step, fields);
        Rows input = step.get(FRAME).rows();
        Rows rows = declared.size() < fields.size() ? step.context().share(input) : input;
        WrappingKey key = WrappingKey.of(step);
        List<Rewrite> rewrites = new ArrayList<>();
        for (ColumnPath.Field field : fields) {
            String column = field.toString();
            DataType type = Optional.ofNullable(declared.get(column)).orElseGet(() -> storedType(step, rows, field));
            String typeText = Types.relaxed(type).sql();
            UDF1<@Nullable String, Row> decrypt =
                    cell -> cell == null ? Rewrite.changed(null) : Cells.decrypt(cell, typeText, key, column);
            Column outcome = ComputedRejects.once(udf(decrypt, Rewrite.outcomeOf(DataTypes.BinaryType)))
                    .apply(field.column().cast(DataTypes.StringType));
            rewrites.add(new Rewrite(field, outcome, bytes -> Plaintext.value(bytes, type)));
        }
        return Rewrite.apply(step, rows, rewrites);
    }

    /** By the source column's name. In {@code schema}, that of a nested field is one name in backticks. */
    private static Map<String, DataType> declaredTypes(Step step, List<ColumnPath.Field> fields) {
        Map<String, DataType> types = new HashMap<>();
        for (StructField declared : step.find(SCHEMA).orElse(new StructType()).fields()) {
            ColumnPath.Field field = fields.stream()
                    .filter(source -> String.join(".", source.names()).equalsIgnoreCase(declared.name()))
                    .findFirst()
                    .orElseThrow(() -> new ProblemException(
                            step.position(SCHEMA),
                            "'schema' has '" + declared.name()
                                    + "', which is none of the source_columns. Remove it, or add it there."));
            types.put(field.toString(), declared.dataType());
        }
        return types;
    }

    private static DataType storedType(Step step, Rows rows, ColumnPath.Field field) {
        if (!step.context().mayRead()) {
            step.context().columnsDependOnRows("Give it a 'schema'");
            return DataTypes.StringType;
        }
        return rows
                .data()
                .filter(field.column().isNotNull())
                .select(field.column())
                .takeAsList(CELLS_TO_LOOK_AT)
                .stream()
                .flatMap(row -> Cells.storedType(row.getString(0)).flatMap(Decrypt::parseType).stream())
                .findFirst()
                .orElse(DataTypes.StringType);
    }

    private static Optional<DataType> parseType(String text) {
        return new Problems()
                .attempt(() -> SchemaText.TYPE
                        .read(Node.of("value " + text))
                        .fields()[0]
                        .dataType());
    }
}
