package io.github.gluesmith.rows.sql;

import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.spark.TreeNodes;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.Origin;

/** Finds the casts that Spark's analyzer added to a user's SQL, and refuses those that can change a value. */
final class ImplicitCastValidator {
    private static final Pattern CAST_FUNCTION = Pattern.compile(
            "(?is)(boolean|tinyint|smallint|int|bigint|float|double|decimal|date|timestamp|binary|string)\\s*\\(.*");

    /** Spark moves the arguments of a window function into a projection below it, under such names. */
    private static final Pattern WINDOW_ARGUMENT = Pattern.compile("_w\\d+");

    private final ParserInterface parser;
    private final Predicate<LogicalPlan> isInput;
    private final Map<ExprId, Expression> windowArguments = new HashMap<>();

    private ImplicitCastValidator(ParserInterface parser, Predicate<LogicalPlan> isInput) {
        this.parser = parser;
        this.isInput = isInput;
    }

    /** Validates the plan of {@code result} above the nodes that match {@code isInput}. Positions are within the SQL. */
    static Dataset<Row> validateCasts(Dataset<Row> result, Predicate<LogicalPlan> isInput) {
        new ImplicitCastValidator(result.sparkSession().sessionState().sqlParser(), isInput)
                .visitPlan(result.queryExecution().analyzed());
        return result;
    }

    private void visitPlan(LogicalPlan plan) {
        if (!isInput.test(plan)) {
            TreeNodes.getChildren(plan).forEach(this::visitPlan);
            Plans.expressions(plan).forEach(this::visitExpression);
        }
    }

    private void visitExpression(Expression parent) {
        if (parent instanceof SubqueryExpression subquery) {
            visitPlan((LogicalPlan) subquery.plan());
        }
        List<Expression> children = TreeNodes.getChildren(parent);
        children.forEach(this::visitExpression);
        if (parent instanceof Alias alias
                && WINDOW_ARGUMENT.matcher(alias.name()).matches()) {
            windowArguments.put(alias.exprId(), alias.child());
            return;
        }
        List<Cast> casts = new ArrayList<>();
        List<Expression> operands = new ArrayList<>();
        for (Expression child : children) {
            Expression operand = child instanceof AttributeReference column
                    ? windowArguments.getOrDefault(column.exprId(), child)
                    : child;
            while (operand instanceof Cast cast && isImplicit(cast)) {
                casts.add(cast);
                operand = cast.child();
            }
            operands.add(operand);
        }
        // A chain of implicit casts is judged once, by the operator that consumes it.
        if (parent instanceof Cast cast && isImplicit(cast)) {
            return;
        }
        for (Cast cast : casts) {
            Optional<String> refusal = new ImplicitCast(cast, parent, operands).findRefusal();
            if (refusal.isPresent()) {
                Origin origin = parent.origin();
                throw new ProblemException(SqlGuard.position(origin.line(), origin.startPosition()), refusal.get());
            }
        }
    }

    private boolean isImplicit(Cast cast) {
        return cast.getTagValue(Cast.USER_SPECIFIED_CAST()).isEmpty() && !isCastFunction(cast.origin());
    }

    /** Spark doesn't tag the cast of {@code int(x)}. An implicit cast has its operator's text, as {@code int(x) > y}. */
    private boolean isCastFunction(Origin origin) {
        if (origin.sqlText().isEmpty()
                || origin.startIndex().isEmpty()
                || origin.stopIndex().isEmpty()) {
            return false;
        }
        String sql = origin.sqlText().get();
        // The parser's indexes count code points.
        int[] codePoints = sql.codePoints()
                .limit((int) origin.stopIndex().get() + 1L)
                .skip((int) origin.startIndex().get())
                .toArray();
        String fragment = new String(codePoints, 0, codePoints.length);
        try {
            return CAST_FUNCTION.matcher(fragment).matches()
                    && parser.parseExpression(fragment) instanceof UnresolvedFunction;
        } catch (ParseException e) {
            return false;
        }
    }
}
