package io.github.gluesmith.transform.sql;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Thresholds;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.support.Attempts;
import io.github.gluesmith.transform.support.Rewrite;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/** Keeps the rows that meet a condition. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Filter extends GlueTransform<DynamicFrame> {

    private interface Condition {
        DynamicFrame applyTo(Rows rows, Step step);
    }

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to filter.");
    private static final Argument<Condition> F = Argument.required(
            "f",
            ValueType.of("str", Filter::condition).asTyped(),
            "A SQL condition, as in pop > :least. From Java, also a FilterFunction of Row.");

    public Filter() {
        super(
                Signature.of(
                                "Keeps the rows that meet a condition.",
                                DynamicFrame.class,
                                "The rows for which f is true.")
                        .taking(FRAME, F)
                        .taking(TransformOptions.ARGUMENTS)
                        .refusing("The condition is no valid SQL, or looks at more than one row.")
                        .rejecting(
                                "A Java function that throws makes its row an error record. So does SQL, if the step has a threshold."));
    }

    public static DynamicFrame apply(DynamicFrame frame, String condition) {
        return new Filter().apply(java.util.Map.of(FRAME.name(), frame, F.name(), condition));
    }

    public static DynamicFrame apply(DynamicFrame frame, FilterFunction<Row> f, TransformOptions options) {
        return new Filter().apply(options.addTo(java.util.Map.of(FRAME.name(), frame, F.name(), f)));
    }

    @Override
    protected DynamicFrame run(Step step) {
        return step.get(F).applyTo(step.get(FRAME).rows(), step);
    }

    private static Condition condition(Node node) {
        if (node instanceof Node.Opaque) {
            @SuppressWarnings("unchecked") // A function of another type fails on each row, with its cause.
            FilterFunction<Row> function =
                    ValueType.instanceOf(FilterFunction.class).read(node);
            return (rows, step) -> RowFunction.apply(
                    step,
                    rows,
                    function::call,
                    DataTypes.BooleanType,
                    (good, keeps) -> good.change(data -> data.filter(keeps)));
        }
        SqlText sql = SqlText.TYPE.read(node);
        return (rows, step) -> {
            Rows input = SqlInputs.restrictPushdown(step, rows);
            Rows filtered = sql.filter(input, step.context().parameters());
            return hasThresholds(step) ? filterCatchingErrors(sql, input, step) : step.result(filtered);
        };
    }

    /** Catching errors needs the interpreter, so a step with no threshold keeps its generated code, and fails. */
    static boolean hasThresholds(Step step) {
        return !TransformOptions.from(step.arguments()).thresholds().equals(Thresholds.UNSET);
    }

    private static DynamicFrame filterCatchingErrors(SqlText sql, Rows rows, Step step) {
        String outcome = Rows.HIDDEN + "condition";
        Attempts attempts = new Attempts();
        Column keeps = Rewrite.valueOf(col(outcome), lit(null), attempts).cast(DataTypes.BooleanType);
        return attempts.result(
                step,
                sql.computeCatchingErrors(rows, outcome, step.context().parameters()),
                good -> good.change(data -> data.filter(keeps).drop(outcome)));
    }
}
