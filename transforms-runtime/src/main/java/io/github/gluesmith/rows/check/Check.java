package io.github.gluesmith.rows.check;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Problem.Severity;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One demand on a sink's rows. */
public final class Check {

    private static final Argument<List<ColumnPath>> NOT_NULL = Argument.optional(
            "not_null", ColumnPath.AT_LEAST_ONE, "A column, or a list of them, that no row may leave null.");
    private static final Argument<List<ColumnPath>> UNIQUE = Argument.optional(
            "unique",
            ColumnPath.AT_LEAST_ONE,
            "A column, or a list of them, whose values together no two rows may share.");
    private static final Argument<List<Rule>> ALLOWED_VALUES = Argument.optional(
            "allowed_values",
            ValueType.MAPPING.map(AllowedValues::read),
            "The values that each of some columns may hold, as in {state: [MA, NY]}.");
    private static final Argument<Long> MIN_ROWS = Argument.optional(
            "min_rows", ValueType.wholeNumber(1, Long.MAX_VALUE), "The fewest rows that a run may write.");
    private static final Argument<SqlText> SQL = Argument.optional(
            "sql", SqlText.TYPE, "A SQL condition that must be true of every row, as in pop >= :least.");
    private static final Argument<Severity> SEVERITY = Argument.withDefault(
            "severity", ValueType.oneOf(Severity.class), "error", "With warning, a failed check doesn't stop the run.");
    private static final Argument<Boolean> IGNORE_NULLS = Argument.withDefault(
            "ignore_nulls",
            ValueType.BOOLEAN,
            "false",
            "Whether unique, allowed_values and sql pass over a row whose value or condition is null.");

    private static final List<Argument<?>> KINDS = List.of(NOT_NULL, UNIQUE, ALLOWED_VALUES, MIN_ROWS, SQL);

    /** The keys of one item under a sink's {@code checks}. */
    public static final List<Argument<?>> ARGUMENTS =
            Stream.concat(KINDS.stream(), Stream.of(SEVERITY, IGNORE_NULLS)).toList();

    private final Rule rule;
    private final Severity severity;
    private final boolean ignoresNulls;

    private Check(Rule rule, Severity severity, boolean ignoresNulls) {
        this.rule = rule;
        this.severity = severity;
        this.ignoresNulls = ignoresNulls;
    }

    /** The checks that one item asks for, whose keys have been bound to {@link #ARGUMENTS}. */
    public static List<Check> of(Arguments item) {
        List<Rule> rules = new ArrayList<>();
        item.find(NOT_NULL).ifPresent(columns -> columns.forEach(column -> rules.add(new NotNull(column))));
        item.find(UNIQUE).ifPresent(columns -> rules.add(new Unique(columns)));
        item.find(ALLOWED_VALUES).ifPresent(rules::addAll);
        item.find(MIN_ROWS).ifPresent(least -> rules.add(new MinRows(least, item.position(MIN_ROWS))));
        item.find(SQL).ifPresent(condition -> rules.add(new SqlCondition(condition)));
        if (rules.isEmpty()) {
            throw new ProblemException(
                    item.position(SEVERITY),
                    "This item checks nothing. Give it one of "
                            + Hints.list(KINDS.stream().map(Argument::name).toList())
                            + ", or remove its '-' if it belongs to the check above.");
        }
        return rules.stream()
                .map(rule -> new Check(rule, item.get(SEVERITY), item.get(IGNORE_NULLS)))
                .toList();
    }

    Rule rule() {
        return rule;
    }

    Severity severity() {
        return severity;
    }

    boolean ignoresNulls() {
        return ignoresNulls;
    }
}
