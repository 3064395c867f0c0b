package io.github.gluesmith.transform.derive;

import static io.github.gluesmith.transform.duplicates.FlagDuplicatesInColumn.DEFAULT_FALSE_STRING;
import static io.github.gluesmith.transform.duplicates.FlagDuplicatesInColumn.DEFAULT_TRUE_STRING;
import static org.apache.spark.sql.functions.when;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.math.BigDecimal;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/** Adds a column that says whether a number is even. 2.0 is, and 2.5 is not. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class IsEven extends Derivation {

    private static final Argument<String> TRUE_STRING = Argument.withDefault(
            "true_string", ValueType.TEXT, DEFAULT_TRUE_STRING, "The flag of an even number, 2.0 included.");
    private static final Argument<String> FALSE_STRING =
            Argument.withDefault("false_string", ValueType.TEXT, DEFAULT_FALSE_STRING, "The flag of any other number.");

    public IsEven() {
        super(
                Signature.of(
                                "Adds a column that says whether a number is even.",
                                DynamicFrame.class,
                                "The input, and the flag column. It is null for null, and for text that is no number.")
                        .taking(FRAME, TARGET, SOURCE, TRUE_STRING, FALSE_STRING, VALUE),
                NumericType.class::isInstance,
                "numbers or text");
    }

    /** Flags with "True" and "False". */
    public static Dataset<Row> apply(Dataset<Row> data, String targetColumn, String sourceColumn) {
        return new IsEven()
                .applyTo(DynamicFrame.fromDF(data), targetColumn, sourceColumn)
                .toDF();
    }

    public static DynamicFrame apply(
            DynamicFrame frame, String targetColumn, String sourceColumn, String trueString, String falseString) {
        return new IsEven()
                .apply(Map.of(
                        FRAME.name(), frame,
                        TARGET.name(), targetColumn,
                        SOURCE.name(), sourceColumn,
                        TRUE_STRING.name(), trueString,
                        FALSE_STRING.name(), falseString));
    }

    /** Spark's casts would round a long number, perhaps from odd to even. */
    @Override
    Column ofText(Column source, Step step) {
        String yes = step.get(TRUE_STRING);
        String no = step.get(FALSE_STRING);
        return Udfs.ofText(
                text -> ValueType.decimal(TextValues.strip(text))
                        .map(number -> isEven(number) ? yes : no)
                        .orElse(null),
                DataTypes.StringType,
                source);
    }

    @Override
    Column ofTyped(Column source, Step step) {
        return when(source.mod(2).equalTo(0), step.get(TRUE_STRING)).when(source.isNotNull(), step.get(FALSE_STRING));
    }

    private static boolean isEven(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        return shortest.scale() < 0
                || (shortest.scale() == 0 && !shortest.unscaledValue().testBit(0));
    }
}
