package io.github.gluesmith.engine.report;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.rows.spark.Plans;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Selects columns from local rows. Spark's own way copies each value twice, though a step passes most of them on. */
final class Projecting {

    private Projecting() {}

    /** The rows of {@code project}, unless it has an expression that Spark's optimiser must rewrite first. */
    static Optional<List<InternalRow>> rows(LogicalPlan project, LocalRelation input) {
        Map<ExprId, Integer> places = new HashMap<>();
        List<Attribute> given = Trees.output(input);
        IntStream.range(0, given.size())
                .forEach(place -> places.put(given.get(place).exprId(), place));
        List<Expression> columns =
                Plans.expressions(project).map(column -> bound(column, places)).toList();
        if (columns.stream().anyMatch(column -> column.exists(Unevaluable.class::isInstance))) {
            return Optional.empty();
        }
        int[] kept = columns.stream()
                .mapToInt(column -> column instanceof BoundReference same ? same.ordinal() : -1)
                .toArray();
        if (Arrays.equals(kept, IntStream.range(0, given.size()).toArray())) {
            return Optional.of(Trees.rows(input));
        }
        return Optional.of(Trees.rows(input).stream()
                .map(row -> project(row, columns, kept))
                .toList());
    }

    private static InternalRow project(InternalRow row, List<Expression> columns, int[] kept) {
        Object[] values = new Object[kept.length];
        for (int i = 0; i < kept.length; i++) {
            values[i] = kept[i] >= 0 && row instanceof GenericInternalRow plain
                    ? plain.values()[kept[i]]
                    : InternalRow.copyValue(columns.get(i).eval(row));
        }
        return new GenericInternalRow(values);
    }

    /** {@code expression}, ready to be evaluated. */
    private static Expression bound(Expression expression, Map<ExprId, Integer> places) {
        if (expression instanceof Attribute column) {
            return new BoundReference(
                    requireNonNull(places.get(column.exprId())), column.dataType(), column.nullable());
        } else if (expression instanceof Alias alias) {
            return bound(alias.child(), places);
        }
        Expression copy = expression.mapChildren(child -> bound(child, places));
        if (copy instanceof Nondeterministic stateful) {
            stateful.initialize(0);
        }
        return copy;
    }
}
