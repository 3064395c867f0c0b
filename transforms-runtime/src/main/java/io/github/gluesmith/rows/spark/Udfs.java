package io.github.gluesmith.rows.spark;

import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.spec.ProblemException;
import java.io.Serializable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Java functions as column expressions, for what none of Spark's own does. */
public final class Udfs {

    /** A function of text that is not null. */
    @FunctionalInterface
    public interface OfText extends Serializable {
        @Nullable
        Object apply(String text);
    }

    /** Marks our own pure functions, whose plans may be computed again. */
    static final String NAME = Rows.HIDDEN + "function";

    private Udfs() {}

    /** As Spark's {@code udf}, for a function that depends only on its argument. Rows from an unmarked one get checkpointed. */
    public static UserDefinedFunction udf(UDF1<?, ?> function, DataType type) {
        return functions.udf(function, type).withName(NAME);
    }

    /** As {@link #udf(UDF1, DataType)}, for two arguments. */
    public static UserDefinedFunction udf(UDF2<?, ?, ?> function, DataType type) {
        return functions.udf(function, type).withName(NAME);
    }

    /** What {@code function} gives for {@code text}, which is of {@code type}. Null gives null. */
    public static Column ofText(OfText function, DataType type, Column text) {
        UDF1<@Nullable String, @Nullable Object> call = value -> value == null ? null : function.apply(value);
        return udf(call, type).apply(text.cast(DataTypes.StringType));
    }

    /** {@code rows}, which fail the run with {@code message} at one for which {@code bad} is true. */
    public static Dataset<Row> refusing(Dataset<Row> rows, Column bad, String message) {
        UDF0<Boolean> refuse = () -> {
            throw new ProblemException(message);
        };
        return rows.filter(when(
                        bad,
                        functions
                                .udf(refuse, DataTypes.BooleanType)
                                .asNondeterministic()
                                .withName(Plans.WIRE)
                                .apply())
                .otherwise(true));
    }
}
