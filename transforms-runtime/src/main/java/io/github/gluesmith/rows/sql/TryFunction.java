package io.github.gluesmith.rows.sql;

import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.values.ExactOptions;
import io.github.gluesmith.spec.Hints;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import scala.Function1;

/** Catalyst's TryEval as a SQL function, which catches the exception of any expression. */
final class TryFunction {
    private static final String NAME = Rows.HIDDEN + "try";
    private static final int MAX_VALUES_LENGTH = 200;

    /**
     * Formats an expression as a struct of its {@code value}, which is null if it throws. A lambda is interpreted:
     * generated code would evaluate common subexpressions outside the try block.
     */
    static final String TEMPLATE =
            "transform(array(0), " + Rows.HIDDEN + "unused -> " + NAME + "(named_struct('value', %s)))[0]";

    private TryFunction() {}

    /** No other way from an Expression to a Column is the same in Spark 3.5 and 4. */
    @SuppressWarnings({"unchecked", "rawtypes"}) // The builder's parameter is a Seq, which differs between them.
    static void registerFunction(SparkSession spark) {
        Function1<Object, Expression> builder =
                arguments -> new TryEval((Expression) ((scala.collection.Iterable<?>) arguments).head());
        spark.sessionState().functionRegistry().createOrReplaceTempFunction(NAME, (Function1) builder, "java_udf");
    }

    /**
     * A struct of the {@code value} in {@code attempt}, or of the {@code reason} why there is none. The reason reads
     * {@code inputs} outside the try block, so the exception of an earlier step that Spark inlined still fails the run.
     */
    static Column buildOutcome(Column attempt, String sql, List<ColumnPath.Field> inputs) {
        Column[] named = inputs.stream()
                .map(field -> field.column().as(field.toString()))
                .toArray(Column[]::new);
        Column values = inputs.isEmpty()
                ? lit("this row")
                : substring(to_json(struct(named), ExactOptions.JSON), 1, MAX_VALUES_LENGTH);
        Column reason = concat(lit("Cannot evaluate " + Hints.quote(sql.strip()) + " for "), values, lit("."));
        return struct(
                attempt.getField("value").as("value"),
                when(attempt.isNull(), reason).as("reason"));
    }
}
