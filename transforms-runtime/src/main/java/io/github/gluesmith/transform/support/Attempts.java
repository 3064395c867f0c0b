package io.github.gluesmith.transform.support;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;

/** Values that may be faulty. Each is computed once, into a hidden column, for both its fault and its use. */
public final class Attempts {
    private final List<String> names = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>(List.of(col("*")));
    private final List<Column> faults = new ArrayList<>();

    /**
     * Adds a value, and gives what stands for it in {@link #result}'s {@code finish}.
     *
     * @param fault gives its {@link ComputedRejects#fault}
     */
    public Column add(Column value, UnaryOperator<Column> fault) {
        String name = Rows.HIDDEN + "attempt" + names.size();
        names.add(name);
        columns.add(value.as(name));
        faults.add(fault.apply(col(name)));
        return col(name);
    }

    /** What {@code finish} makes of the good rows. A row with several faults is one error record, which names the first. */
    public DynamicFrame result(Step step, Rows rows, UnaryOperator<Rows> finish) {
        return result(step, rows, finish, Optional::empty);
    }

    /** As {@link #result(Step, Rows, UnaryOperator)}, with {@code conflictCheck} as {@link Rejects#findConflict}. */
    public DynamicFrame result(
            Step step, Rows rows, UnaryOperator<Rows> finish, Supplier<Optional<String>> conflictCheck) {
        if (faults.isEmpty()) {
            return step.result(finish.apply(rows));
        }
        ComputedRejects rejects = step.rejects(
                rows.change(data -> data.select(columns.toArray(Column[]::new))),
                coalesce(faults.toArray(Column[]::new)));
        return step.result(
                finish.apply(rejects.good()).change(data -> data.drop(names.toArray(String[]::new))),
                new CheckedRejects(rejects, conflictCheck));
    }
}
