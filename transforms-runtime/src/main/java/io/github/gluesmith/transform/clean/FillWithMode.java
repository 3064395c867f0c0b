package io.github.gluesmith.transform.clean;

import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** Replaces a column's nulls with its commonest value. The call itself reads that column once. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class FillWithMode extends GlueTransform<DynamicFrame> {

    /** What to fill in when several values are the commonest. */
    public enum ModeType {
        MINIMUM,
        MAXIMUM,
        AVERAGE,
        NONE
    }

    /** As many as Spark's own average adds. */
    private static final int MORE_DECIMALS = 4;

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("data_frame", DynamicFrame.TYPE, "The rows to fill.");
    private static final Argument<ColumnPath> SOURCE =
            Argument.required("source_column", ColumnPath.TYPE, "The column whose nulls to replace.");
    private static final Argument<ModeType> MODE_TYPE = Argument.required(
            "mode_type",
            ValueType.oneOf(ModeType.class),
            "What to take of values that are equally common: MINIMUM, MAXIMUM, AVERAGE, or NONE to leave the nulls.");

    public FillWithMode() {
        super(
                Signature.of(
                                "Replaces the nulls of a column with its commonest value.",
                                DynamicFrame.class,
                                "The input's rows and columns. With AVERAGE, whole numbers and decimals gain four decimal places.")
                        .taking(FRAME, SOURCE, MODE_TYPE)
                        .refusing(
                                "The column is unknown or holds structs, arrays or maps, or AVERAGE is asked of what is no number."));
    }

    public static Dataset<Row> apply(Dataset<Row> data, String sourceColumn, ModeType modeType) {
        return apply(DynamicFrame.fromDF(data), sourceColumn, modeType).toDF();
    }

    public static DynamicFrame apply(DynamicFrame frame, String sourceColumn, ModeType modeType) {
        return new FillWithMode()
                .apply(Map.of(FRAME.name(), frame, SOURCE.name(), sourceColumn, MODE_TYPE.name(), modeType.name()));
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        ModeType modeType = step.get(MODE_TYPE);
        boolean averages = modeType == ModeType.AVERAGE;
        ColumnPath.Field field = averages
                ? step.get(SOURCE).resolve(frame.schema(), frame.name(), NumericType.class::isInstance, "numbers")
                : step.get(SOURCE).resolve(frame.schema(), frame.name(), Types::isSingleValue, "single values");
        DataType type = averages ? withRoomForAnAverage(field.type()) : field.type();
        Column value = field.column().cast(type);
        Rows rows = step.context().share(frame.rows());
        Object mode = step.context().mayRead() ? mode(rows.data(), value, modeType) : null;
        return step.result(rows.replace(Map.of(field, coalesce(value, lit(mode).cast(type)))));
    }

    private static @Nullable Object mode(Dataset<Row> data, Column column, ModeType modeType) {
        Column value = col("value");
        Column count = col("count");
        Dataset<Row> counts = data.groupBy(column.as("value")).count().filter(value.isNotNull());
        Dataset<Row> commonestFirst = switch (modeType) {
            case MINIMUM, NONE -> counts.orderBy(count.desc(), value.asc());
            case MAXIMUM -> counts.orderBy(count.desc(), value.desc());
            case AVERAGE -> counts.groupBy(count).agg(avg(value).as("value")).orderBy(count.desc());
        };
        List<Row> top = commonestFirst.takeAsList(2);
        boolean isTie = top.size() == 2
                && top.get(0).<Long>getAs("count").equals(top.get(1).getAs("count"));
        return top.isEmpty() || (isTie && modeType == ModeType.NONE)
                ? null
                : top.get(0).getAs("value");
    }

    /** A decimal, since a double would round large whole numbers that were there before. */
    private static DataType withRoomForAnAverage(DataType type) {
        return Types.exactDigits(type)
                .<DataType>map(exact -> {
                    int more = Math.min(MORE_DECIMALS, DecimalType.MAX_PRECISION() - exact.precision());
                    return new DecimalType(exact.precision() + more, exact.scale() + more);
                })
                .orElse(type);
    }
}
