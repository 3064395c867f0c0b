package io.github.gluesmith.transform.support;

import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Changes a column in place by a Java function. A value that the function finds fault with is never replaced: its row
 * becomes an error record.
 *
 * @param outcome a call of a function that returns {@link #changed} or {@link #fault}
 * @param finish makes the column's new value of the function's
 */
public record Rewrite(ColumnPath.Field field, Column outcome, UnaryOperator<Column> finish) {
    /** The type of a function's results, where its values are of {@code type}. */
    public static StructType outcomeOf(DataType type) {
        return new StructType().add("value", type).add("reason", DataTypes.StringType);
    }

    public static Row changed(@Nullable Object value) {
        return RowFactory.create(value, null);
    }

    public static Row fault(String reason) {
        return RowFactory.create(null, reason);
    }

    /** The result of {@code step}. */
    public static DynamicFrame apply(Step step, Rows rows, List<Rewrite> rewrites) {
        Attempts attempts = new Attempts();
        Map<ColumnPath.Field, Column> values = new LinkedHashMap<>();
        for (Rewrite rewrite : rewrites) {
            Column value = valueOf(rewrite.outcome(), lit(rewrite.field().toString()), attempts);
            values.put(rewrite.field(), rewrite.finish().apply(value));
        }
        return attempts.result(step, rows, good -> good.replace(values));
    }

    /** Adds {@code outcome} to {@code attempts}, and gives its value. A fault is laid to {@code column}. */
    public static Column valueOf(Column outcome, Column column, Attempts attempts) {
        return attempts.add(
                        outcome,
                        made -> ComputedRejects.fault(
                                made.getField("reason").isNotNull(), column, made.getField("reason")))
                .getField("value");
    }
}
