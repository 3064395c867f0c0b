package io.github.gluesmith.transform.combine;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Puts the rows of two frames together. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Union extends GlueTransform<DynamicFrame> {

    private static final Argument<DynamicFrame> FRAME1 =
            Argument.required("frame1", DynamicFrame.TYPE, "The earlier rows.");
    private static final Argument<DynamicFrame> FRAME2 =
            Argument.required("frame2", DynamicFrame.TYPE, "The later rows.");

    public Union() {
        super(Signature.of(
                        "Puts the rows of two frames together, duplicates included.",
                        DynamicFrame.class,
                        "All rows. Columns and fields are matched by name, and one that a frame lacks is null in its rows.")
                .taking(FRAME1, FRAME2)
                .taking(TransformOptions.ARGUMENTS)
                .refusing("A column has two types, unless one can hold every value of the other."));
    }

    public static DynamicFrame apply(DynamicFrame frame1, DynamicFrame frame2) {
        return new Union().apply(Map.of(FRAME1.name(), frame1, FRAME2.name(), frame2));
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame first = step.get(FRAME1);
        DynamicFrame second = step.get(FRAME2);
        Problems problems = new Problems();
        compare(
                "",
                first.schema(),
                second.schema(),
                (path, types) -> problems.error(
                        Position.NONE,
                        "Column '" + path + "' is " + types.get(0).sql() + " in '" + first.name() + "' and "
                                + types.get(1).sql() + " in '" + second.name()
                                + "'. Cast one of them first, with ApplyMapping or Map."));
        problems.throwIfErrors();

        Rows earlier = first.rows();
        Rows later = second.rows();
        if (earlier.hasPositions() && later.hasPositions()) {
            Column position = col(Rows.POSITION);
            return step.result(new Rows(
                    placed(earlier, 1, position, noPositionIn(later))
                            .unionByName(placed(later, 2, noPositionIn(earlier), position), true),
                    Rows.Order.SORTABLE));
        }
        boolean asCollected = earlier.order() == Rows.Order.AS_COLLECTED && later.order() == Rows.Order.AS_COLLECTED;
        return step.result(new Rows(
                earlier.visible().unionByName(later.visible(), true),
                asCollected ? Rows.Order.AS_COLLECTED : Rows.Order.NONE));
    }

    private static Dataset<Row> placed(Rows rows, int side, Column inFirst, Column inSecond) {
        return rows.data()
                .withColumn(Rows.POSITION, struct(lit(side).as("side"), inFirst.as("first"), inSecond.as("second")));
    }

    private static Column noPositionIn(Rows rows) {
        return lit(null)
                .cast(Types.relaxed(rows.data().schema().apply(Rows.POSITION).dataType()));
    }

    private static void compare(String path, DataType a, DataType b, BiConsumer<String, List<DataType>> misfit) {
        if (a instanceof StructType left && b instanceof StructType right) {
            for (StructField field : left.fields()) {
                Arrays.stream(right.fields())
                        .filter(other -> other.name().equalsIgnoreCase(field.name()))
                        .forEach(other -> compare(
                                path.isEmpty() ? field.name() : path + "." + field.name(),
                                field.dataType(),
                                other.dataType(),
                                misfit));
            }
        } else if (a instanceof ArrayType left && b instanceof ArrayType right) {
            compare(path + "[]", left.elementType(), right.elementType(), misfit);
        } else if (!Types.fitTogether(a, b)) {
            misfit.accept(path, List.of(a, b));
        }
    }
}
