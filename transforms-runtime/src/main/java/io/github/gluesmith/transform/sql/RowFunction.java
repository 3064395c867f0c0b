package io.github.gluesmith.transform.sql;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.support.Attempts;
import io.github.gluesmith.transform.support.Rewrite;
import java.util.function.BiFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;

/** A user's Java function, called once on each row. What it throws makes the row an error record. */
final class RowFunction {
    private RowFunction() {}

    /** Makes the step's result of the rows where the function worked, which {@code finish} gets with its value. */
    static DynamicFrame apply(
            Step step, Rows rows, MapFunction<Row, ?> function, DataType type, BiFunction<Rows, Column, Rows> finish) {
        UDF1<Row, Row> call = row -> {
            try {
                Object value = function.call(row);
                return value == null ? Rewrite.fault("The function returned null.") : Rewrite.changed(value);
            } catch (Exception e) {
                return Rewrite.fault("The function threw " + e + ".");
            }
        };
        // The plan is unstable, so the outcomes are checkpointed, and rows and error records come from the same call.
        Column outcome = udf(call, Rewrite.outcomeOf(type)).asNondeterministic().apply(struct(rows.columns()));
        Attempts attempts = new Attempts();
        Column value = Rewrite.valueOf(outcome, lit(null), attempts);
        return attempts.result(step, rows, good -> finish.apply(good, value));
    }
}
