package io.github.gluesmith.rows.spark;

import io.github.gluesmith.rows.Rows;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.runtime.BoxedUnit;

/**
 * What a Dataset's plan says about computing it twice. This looks behind Spark's public API, and
 * calls only methods whose signatures are the same in Spark 3.5 and 4.1, so none with a Scala {@code Seq}.
 */
public final class Plans {

    /** What happens when rows are computed again. */
    public enum Repeat {
        /** Stored rows are read again, and filtered or given new columns. */
        CHEAP,
        /** The rows are the same, but a shuffle or the like is repeated. */
        COSTLY,
        /** The rows may differ, or {@code PlanStability} does not know that they cannot. */
        UNSTABLE
    }

    /** Our own numbering of rows, which is built so that its outcome is stable. */
    public static final String RANK = Rows.HIDDEN + "rank";

    /** The name of our functions that Spark is told are not deterministic, though they are. */
    public static final String WIRE = Rows.HIDDEN + "wire";

    /** Plan nodes that may leave rows of their input unread. */
    private static final Set<String> MAY_STOP_EARLY = Set.of("GlobalLimit", "LocalLimit", "Tail", "Join");

    private static final Set<String> ROW_BY_ROW = Set.of(
            "WithCTE",
            "CTERelationDef",
            "CTERelationRef",
            "Project",
            "Filter",
            "SubqueryAlias",
            "View",
            "LogicalRelation",
            "DataSourceV2Relation",
            "LocalRelation",
            "Range",
            "LogicalRDD",
            "InMemoryRelation");

    private Plans() {}

    /** Judges the plan as written. */
    public static Repeat repeat(Dataset<Row> data) {
        return repeat(data.queryExecution().analyzed());
    }

    /** Judges the plan as it would run now, when what is cached need not be computed again. */
    public static Repeat repeatWithCache(Dataset<Row> data) {
        if (!PlanStability.isStable(data.queryExecution().analyzed())) {
            return Repeat.UNSTABLE;
        }
        return nodesOverManyRows(data.queryExecution().withCachedData()) == 0 ? Repeat.CHEAP : Repeat.COSTLY;
    }

    /** Whether each row of {@code result}, which reads {@code input} once, comes from one row of it. */
    public static boolean isRowByRowAfter(Dataset<Row> input, Dataset<Row> result) {
        return nodesOverManyRows(result.queryExecution().analyzed())
                == nodesOverManyRows(input.queryExecution().analyzed());
    }

    /** Whether reading all of {@code data} takes every row that reaches the filter with this wire through it. */
    public static boolean takesEveryRowThrough(Dataset<Row> data, String wireId) {
        LogicalPlan written = data.queryExecution().analyzed();
        // Optimising takes time, and can only leave out rows that something would drop.
        LogicalPlan plan =
                written.exists(Plans::mayDropRows) ? data.queryExecution().optimizedPlan() : written;
        return !plan.exists(node -> MAY_STOP_EARLY.contains(node.nodeName()))
                && plan.exists(node -> expressions(node).anyMatch(expression -> hasWire(expression, wireId)));
    }

    /** Whether {@code node} is a filter of {@code ComputedRejects}, which lets every row pass that has no fault. */
    public static boolean dropsOnlyFaults(LogicalPlan node) {
        return node instanceof Filter filter
                && filter.condition()
                        .exists(part -> isWire(part) && part.references().isEmpty());
    }

    /** Whether the column {@code index} of {@code data} is the column {@code inputIndex} of {@code input} under any name. */
    public static boolean isAliasOf(Dataset<Row> data, int index, Dataset<Row> input, int inputIndex) {
        Map<ExprId, ExprId> aliasTargets = new HashMap<>();
        PlanTrees.listNodes(data.queryExecution().analyzed(), node -> false).stream()
                .flatMap(Plans::expressions)
                .forEach(column -> {
                    if (column instanceof Alias alias && alias.child() instanceof Attribute target) {
                        aliasTargets.put(alias.exprId(), target.exprId());
                    }
                });
        return hasDistinctColumns(data)
                && hasDistinctColumns(input)
                && Stream.iterate(getColumnId(data, index), Objects::nonNull, aliasTargets::get)
                        .limit(aliasTargets.size() + 1L)
                        .anyMatch(getColumnId(input, inputIndex)::equals);
    }

    private static boolean hasDistinctColumns(Dataset<Row> data) {
        return data.queryExecution().analyzed().outputSet().size() == data.columns().length;
    }

    private static ExprId getColumnId(Dataset<Row> data, int index) {
        return PlanTrees.listOutput(data.queryExecution().analyzed()).get(index).exprId();
    }

    /** Whether somebody has said how many partitions there should be. */
    public static boolean isRepartitioned(Dataset<Row> data) {
        return data.queryExecution().analyzed().exists(node -> node.nodeName().startsWith("Repartition"));
    }

    /** Spark's guess at the size of the rows as stored, which is huge where it has none. */
    public static long estimatedBytes(Dataset<Row> data) {
        return bytes(data.queryExecution().optimizedPlan());
    }

    /** As {@link #estimatedBytes}, for the largest input that the rows are made from. */
    public static long estimatedInputBytes(Dataset<Row> data) {
        LongAccumulator largest = new LongAccumulator(Math::max, 0);
        // Spark's own way to the leaves gives a Scala collection.
        data.queryExecution().optimizedPlan().exists(node -> {
            largest.accumulate(node instanceof LeafNode ? bytes(node) : 0);
            return false;
        });
        return largest.get();
    }

    private static long bytes(LogicalPlan plan) {
        return plan.stats()
                .sizeInBytes()
                .bigInteger()
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    /** The rows in Spark's binary form, where {@code getBinary} gives the bytes of any value of variable length. */
    public static org.apache.spark.api.java.JavaRDD<InternalRow> binaryRows(Dataset<Row> projection) {
        return projection.queryExecution().toRdd().toJavaRDD().map(row -> (UnsafeRow) row);
    }

    /** Whether the rows come from files, none of which is read twice, as one given under two paths would be. */
    public static boolean readsDistinctFiles(Dataset<Row> data) {
        return data.queryExecution()
                .analyzed()
                .exists(node -> node instanceof LogicalRelation leaf
                        && leaf.relation() instanceof FileRelation relation
                        && areDistinct(relation.inputFiles()));
    }

    private static boolean areDistinct(String[] files) {
        return files.length > 0 && Set.copyOf(Arrays.asList(files)).size() == files.length;
    }

    /** Judges a plan, or a part of one. */
    public static Repeat repeat(LogicalPlan plan) {
        if (!PlanStability.isStable(plan)) {
            return Repeat.UNSTABLE;
        }
        return nodesOverManyRows(plan) == 0 ? Repeat.CHEAP : Repeat.COSTLY;
    }

    private static long nodesOverManyRows(LogicalPlan plan) {
        List<LogicalPlan> nodes = new ArrayList<>();
        plan.foreach(node -> {
            nodes.add(node);
            return BoxedUnit.UNIT;
        });
        return nodes.stream()
                .filter(node -> !ROW_BY_ROW.contains(node.nodeName()))
                .count();
    }

    private static boolean mayDropRows(LogicalPlan node) {
        return !ROW_BY_ROW.contains(node.nodeName())
                || (node instanceof Filter filter && !filter.condition().exists(Plans::isWire));
    }

    /** A node's own expressions. */
    public static Stream<Expression> expressions(LogicalPlan node) {
        List<Expression> expressions = new ArrayList<>();
        node.mapExpressions(expression -> {
            expressions.add(expression);
            return expression;
        });
        return expressions.stream();
    }

    private static boolean isWire(Expression expression) {
        return expression instanceof ScalaUDF call && call.udfName().contains(WIRE);
    }

    private static boolean hasWire(Expression expression, String id) {
        return expression.exists(call -> isWire(call)
                && call.exists(argument ->
                        argument instanceof Literal text && text.toString().equals(id)));
    }
}
