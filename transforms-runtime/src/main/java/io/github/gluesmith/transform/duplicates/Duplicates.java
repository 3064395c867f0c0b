package io.github.gluesmith.transform.duplicates;

import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.order.RowOrder;
import io.github.gluesmith.rows.order.SortKey;
import io.github.gluesmith.rows.repeats.Repeats;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What the transforms that look for an equal, earlier row have in common. */
final class Duplicates {

    static final Argument<DynamicFrame> FRAME =
            Argument.required("data_frame", DynamicFrame.TYPE, "The rows to compare.");
    static final Argument<ColumnPath> SOURCE = Argument.required(
            "source_column", ColumnPath.TYPE, "The column to compare, as GROUP BY does: nulls are equal, case counts.");
    static final Argument<ColumnPath> TARGET =
            Argument.required("target_column", ColumnPath.TYPE, "The name of the new column.");
    static final Argument<String> TRUE_STRING = Argument.withDefault(
            "true_string",
            ValueType.TEXT,
            FlagDuplicatesInColumn.DEFAULT_TRUE_STRING,
            "The flag of a row that repeats an earlier one.");
    static final Argument<String> FALSE_STRING = Argument.withDefault(
            "false_string",
            ValueType.TEXT,
            FlagDuplicatesInColumn.DEFAULT_FALSE_STRING,
            "The flag of every other row.");
    static final Argument<List<SortKey>> ORDER_BY = Argument.optional(
            "order_by",
            SortKey.TYPE.list(),
            "What makes a row earlier, as in [updated_at desc, id]. Without it, and for ties, the input's order does.");

    private final Step step;
    private final DynamicFrame frame;
    private final Problems problems = new Problems();
    private final List<Column> key = new ArrayList<>();
    private final RowOrder orderBy;

    private Duplicates(Step step) {
        this.step = step;
        this.frame = step.get(FRAME);
        this.orderBy = new RowOrder(step.find(ORDER_BY).orElse(List.of()), frame.schema(), frame.name());
        for (SortKey sortKey : orderBy.keys()) {
            problems.check(() -> sortKey.on(frame.schema(), frame.name()));
        }
    }

    static Duplicates inSourceColumn(Step step) {
        Duplicates duplicates = new Duplicates(step);
        duplicates.compare(step.get(SOURCE));
        if (step.find(ORDER_BY).orElse(List.of()).isEmpty()
                && duplicates.frame.rows().order() == Rows.Order.NONE) {
            step.context()
                    .warn("The rows of '" + duplicates.frame.name()
                            + "' have no order, so none is earlier than another. "
                            + "Set order_by to say which row of each value counts as the first.");
        }
        return duplicates;
    }

    /** Rows that are equal throughout need no order: it makes no difference which of them is the first. */
    static Duplicates inWholeRows(Step step) {
        Duplicates duplicates = new Duplicates(step);
        for (String name : duplicates.frame.schema().fieldNames()) {
            duplicates.compare(new ColumnPath(List.of(name), step.context().position()));
        }
        return duplicates;
    }

    /** The rows, with the flag as their last column. */
    Rows flagged() {
        Optional<String> target = problems.attempt(() -> step.get(TARGET).asNewColumn(frame.schema(), frame.name()));
        return mark((data, isRepeat) -> data.withColumn(
                target.orElseThrow(), when(isRepeat, step.get(TRUE_STRING)).otherwise(step.get(FALSE_STRING))));
    }

    Rows removed() {
        return mark((data, isRepeat) -> data.filter(not(isRepeat)));
    }

    private void compare(ColumnPath path) {
        problems.check(() -> key.add(path.comparable(frame.schema(), frame.name())));
    }

    private Rows mark(BiFunction<Dataset<Row>, Column, Dataset<Row>> use) {
        problems.throwIfErrors();
        return new Repeats(key, orderBy).mark(frame.rows(), step.context().mayRead(), use);
    }
}
