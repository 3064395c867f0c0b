package io.github.gluesmith.transform.split;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.Arrays;
import org.apache.spark.sql.Column;

/** The ways to compare a column with a constant. */
enum Operator {
    EQUAL("="),
    NOT_EQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">=");

    /** One column's operators, each with its constant. */
    static final Form FORM = new Form.Keys(Arrays.stream(values())
            .<Argument<?>>map(operator -> Argument.optional(
                    operator.symbol, ValueType.SCALAR, "The column is " + operator.symbol + " this constant."))
            .toList());

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    static Operator parse(Node.Scalar text) {
        return Arrays.stream(values())
                .filter(operator -> operator.symbol.equals(text.text().strip()))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        text.position(),
                        "Unknown operator " + text.summary() + ". Choose from: "
                                + Hints.list(Arrays.stream(values())
                                        .map(operator -> operator.symbol)
                                        .toList())
                                + "."));
    }

    Column apply(Column column, Column constant) {
        return switch (this) {
            case EQUAL -> column.equalTo(constant);
            case NOT_EQUAL -> column.notEqual(constant);
            case LESS -> column.lt(constant);
            case AT_MOST -> column.leq(constant);
            case GREATER -> column.gt(constant);
            case AT_LEAST -> column.geq(constant);
        };
    }

    /** Whether a value meets this operator, given the result of {@code value.compareTo(constant)}. */
    boolean holds(int order) {
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
        };
    }
}
