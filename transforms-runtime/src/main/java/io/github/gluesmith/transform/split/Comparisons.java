package io.github.gluesmith.transform.split;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.Pushdown;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.StringType;

/** Comparisons of columns with constants, all of which a row has to meet: SplitRows' {@code comparison_dict}. */
final class Comparisons {

    static final ValueType<Comparisons> TYPE =
            ValueType.MAPPING.map(Comparisons::read).writtenAs(new Form.MapOf(Operator.FORM));

    record Comparison(Operator operator, Scalar constant) {}

    private record OfColumn(ColumnPath path, List<Comparison> comparisons) {}

    private final List<OfColumn> columns;

    private Comparisons(List<OfColumn> columns) {
        this.columns = columns;
    }

    /**
     * These comparisons as expressions over a frame.
     *
     * @throws ProblemException with every unknown column, and every constant that doesn't fit its column
     */
    Condition on(Rows rows, String frame) {
        Problems problems = new Problems();
        List<Condition> conditions = new ArrayList<>();
        for (OfColumn column : columns) {
            problems.attempt(() -> column.path().resolve(rows.schema(), frame))
                    .ifPresent(field -> conditions.addAll(on(rows, field, column.comparisons(), problems)));
        }
        problems.throwIfErrors();
        return conditions.stream().reduce(Condition::and).orElseThrow();
    }

    private static List<Condition> on(
            Rows rows, ColumnPath.Field field, List<Comparison> comparisons, Problems problems) {
        List<Condition> conditions = new ArrayList<>();
        List<NumberInText.Bound> numeric = new ArrayList<>();
        Column operand = Pushdown.restrictOperand(rows.data(), field.column(), field.type());
        for (Comparison comparison : comparisons) {
            problems.check(() -> {
                if (field.type() instanceof StringType && comparison.constant().kind() == Scalar.Kind.NUMBER) {
                    numeric.add(new NumberInText.Bound(
                            comparison.operator(), TypedComparison.number(field, comparison.constant())));
                } else {
                    conditions.add(Condition.of(operand, new TypedComparison(field, operand).toColumn(comparison)));
                }
            });
        }
        if (!numeric.isEmpty()) {
            conditions.add(new NumberInText(numeric).on(field));
        }
        return conditions;
    }

    private static Comparisons read(Node.Mapping dictionary) {
        Problems problems = new Problems();
        List<OfColumn> columns = new ArrayList<>();
        for (Node.Entry column : notEmpty(dictionary).entries()) {
            List<Comparison> comparisons = new ArrayList<>();
            problems.check(() -> notEmpty(column.value())
                    .entries()
                    .forEach(entry -> problems.check(() -> comparisons.add(comparison(entry)))));
            problems.check(() -> columns.add(new OfColumn(ColumnPath.parse(column.key()), comparisons)));
        }
        problems.throwIfErrors();
        return new Comparisons(columns);
    }

    private static Node.Mapping notEmpty(Node node) {
        if (node instanceof Node.Mapping mapping && !mapping.entries().isEmpty()) {
            return mapping;
        }
        throw new ProblemException(
                node.position(), "Expected at least one operator and constant, as in age: {\">\": 10}.");
    }

    private static Comparison comparison(Node.Entry entry) {
        Operator operator = Operator.parse(entry.key());
        if (!(entry.value() instanceof Scalar constant)) {
            throw ValueType.mismatch(entry.value(), "one constant");
        }
        if (constant.kind() == Scalar.Kind.NULL) {
            throw new ProblemException(constant.position(), "No row meets a comparison with null. Give a constant.");
        }
        return new Comparison(operator, constant);
    }
}
