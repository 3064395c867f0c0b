package io.github.gluesmith.rows.spark;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DoubleType;

/**
 * The allow-list of plans that give the same rows each time they are computed. Spark's {@code deterministic} flag is not
 * enough: it is true for the clock, for results that depend on row order, and for users' functions.
 */
final class PlanStability {

    private static final Set<String> STABLE_NODES = Set.of(
            "Aggregate",
            "CTERelationDef",
            "CTERelationRef",
            "Distinct",
            "Except",
            "Expand",
            "Filter",
            "Generate",
            "Intersect",
            "Join",
            "LateralJoin",
            "LocalRelation",
            "OneRowRelation",
            "Project",
            "Range",
            "RebalancePartitions",
            "Repartition",
            "RepartitionByExpression",
            "ResolvedHint",
            "Sort",
            "SubqueryAlias",
            "Union",
            "View",
            "Window",
            "WithCTE");

    /** Aggregates that don't depend on row order. A sum depends on it only if it is rounded. */
    private static final Set<String> STABLE_AGGREGATES = Set.of(
            "BitAndAgg",
            "BitOrAgg",
            "BitXorAgg",
            "BoolAnd",
            "BoolOr",
            "Count",
            "CountIf",
            "CumeDist",
            "DenseRank",
            "HyperLogLogPlusPlus",
            "Max",
            "Median",
            "Min",
            "PercentRank",
            "Percentile",
            "PercentileCont",
            "PercentileDisc",
            "Rank");

    private static final Set<String> SUMS = Set.of("Average", "Sum");

    /** The clock is a leaf too. */
    private static final Set<String> STABLE_LEAVES = Set.of(
            "AttributeReference",
            "CommonExpressionRef",
            "CurrentRow$",
            "CurrentTimeZone",
            "EulerNumber",
            "Literal",
            "NamedLambdaVariable",
            "OuterReference",
            "Pi",
            "TypedNullLiteral",
            "UnboundedFollowing$",
            "UnboundedPreceding$",
            "UnspecifiedFrame$");

    /** Spark's scalar functions depend only on their arguments, except for a random IV and Spark 4's TIME clock. */
    private static final Set<String> IMPURE_BUILT_INS = Set.of("AesEncrypt", "CurrentTime");

    private static final String BUILT_IN_PACKAGE = "org.apache.spark.sql.catalyst.";
    private static final Pattern RELATIVE_DATE = Pattern.compile("(?is)\\s*(now|today|yesterday|tomorrow).*");

    private PlanStability() {}

    static boolean isStable(LogicalPlan plan) {
        return PlanTrees.listNodes(plan, node -> false).stream()
                .allMatch(node -> isStableOperator(node)
                        && Plans.expressions(node).allMatch(column -> isOwnNumbering(column) || isStable(column)));
    }

    private static boolean isStableOperator(LogicalPlan node) {
        if (node instanceof LogicalRDD scan) {
            // Any other RDD may run a user's function.
            return scan.rdd().checkpointData().isDefined();
        }
        return STABLE_NODES.contains(node.nodeName())
                || !PlanTrees.getFormat(node).isEmpty();
    }

    private static boolean isStable(Expression expression) {
        return !expression.exists(part -> !isStableCall(part));
    }

    /** Judges {@code call} without its arguments. */
    private static boolean isStableCall(Expression call) {
        if (call instanceof ScalaUDF udf) {
            return udf.udfName().contains(Plans.WIRE) || (udf.udfName().contains(Udfs.NAME) && udf.udfDeterministic());
        } else if (call instanceof SubqueryExpression) {
            return true; // Its plan is among the nodes.
        } else if (call instanceof AggregateFunction) {
            return SUMS.contains(getName(call)) ? isExactSum(call) : STABLE_AGGREGATES.contains(getName(call));
        } else if (call instanceof WindowExpression window) {
            return isIndependentOfTies(window);
        } else if (call instanceof LeafExpression) {
            return STABLE_LEAVES.contains(getName(call));
        } else if (call instanceof StaticInvoke invoke) {
            return invoke.isDeterministic() && isSparkClass(invoke.staticObject());
        } else if (call instanceof Invoke invoke) {
            return invoke.targetObject() instanceof Literal target
                    && target.value() != null
                    && isSparkClass(target.value().getClass());
        }
        return call.getClass().getName().startsWith(BUILT_IN_PACKAGE)
                && !(call instanceof Nondeterministic || call instanceof UserDefinedExpression)
                && !getName(call).equals("ApplyFunctionExpression")
                && !IMPURE_BUILT_INS.contains(getName(call))
                && !isRelativeDate(call)
                && (call.deterministic()
                        || TreeNodes.getChildren(call).stream().anyMatch(argument -> !argument.deterministic()));
    }

    /** The average of whole numbers is a double, but their sum is exact up to 2^53. */
    private static boolean isExactSum(Expression sum) {
        return !(sum.dataType() instanceof DoubleType)
                || Types.isWhole(TreeNodes.getChildren(sum).get(0).dataType());
    }

    /** A frame that counts rows, as that of {@code lag} does, depends on the order among ties. */
    private static boolean isIndependentOfTies(WindowExpression window) {
        Expression function = window.windowFunction();
        if (function instanceof WindowFunction) {
            return STABLE_AGGREGATES.contains(getName(function));
        }
        return window.windowSpec().frameSpecification() instanceof SpecifiedWindowFrame frame
                && (frame.isUnbounded() || frame.frameType().sql().equals("RANGE"));
    }

    /** Spark's optimiser replaces {@code CAST('now' AS TIMESTAMP)} with the time at which it runs. */
    private static boolean isRelativeDate(Expression call) {
        return call instanceof Cast cast
                && cast.dataType() instanceof DatetimeType
                && cast.child() instanceof Literal text
                && RELATIVE_DATE.matcher(text.toString()).matches();
    }

    private static boolean isOwnNumbering(Expression column) {
        return column instanceof Alias alias
                && (alias.name().equals(Rows.POSITION) || alias.name().equals(Plans.RANK));
    }

    /** Some expressions override {@code nodeName} with their name in SQL. */
    private static String getName(Expression call) {
        return call.getClass().getSimpleName();
    }

    private static boolean isSparkClass(Class<?> type) {
        return type.getName().startsWith("org.apache.spark.");
    }
}
