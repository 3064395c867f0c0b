package io.github.gluesmith.engine.report;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.engine.spark.SparkSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.optimizer.ReplaceUpdateFieldsExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** Computes plans over a few rows that are at hand, with the session set up for that until this is closed. */
final class LocalPlans implements AutoCloseable {

    private final SparkSession spark;
    private final LocalRelation template;
    private final Map<String, String> before = new HashMap<>();

    LocalPlans(SparkSession spark) {
        this.spark = spark;
        this.template = (LocalRelation) spark.emptyDataFrame().queryExecution().analyzed();
        // Spark's rules and expressions look there for their settings.
        SparkSession.setActiveSession(spark);
        SparkSettings.forReport().forEach((key, value) -> {
            before.put(key, spark.conf().get(key));
            spark.conf().set(key, value);
        });
    }

    LocalRelation inPlaceOf(LogicalPlan node, List<InternalRow> rows) {
        return Trees.relation(template, node, rows);
    }

    /** {@code plan} with all that works row by row on local rows already done, on this thread. */
    LogicalPlan fold(LogicalPlan plan) {
        return fold(plan, new HashMap<>());
    }

    /** The first rows of {@code plan}. Unless it is folded down to its rows, that takes a Spark job of one task. */
    List<InternalRow> take(LogicalPlan plan, int most) {
        if (plan instanceof LocalRelation relation) {
            return Trees.rows(relation).stream().limit(most).toList();
        }
        Literal limit = new Literal(most, DataTypes.IntegerType);
        LogicalPlan limited = new GlobalLimit(limit, new LocalLimit(limit, inOneTask(plan)));
        return take(spark.sessionState().executePlan(limited, CommandExecutionMode.ALL()));
    }

    static List<InternalRow> take(QueryExecution query) {
        return List.of(SQLExecution.<InternalRow[]>withNewExecutionId(
                query, Option.empty(), () -> query.executedPlan().executeCollect()));
    }

    @Override
    public void close() {
        before.forEach(spark.conf()::set);
    }

    private LogicalPlan fold(LogicalPlan plan, Map<Long, LocalRelation> tables) {
        LogicalPlan node = plan.mapChildren(child -> fold(child, tables));
        if (node instanceof CTERelationRef reference && tables.containsKey(reference.cteId())) {
            return inPlaceOf(node, Trees.rows(requireNonNull(tables.get(reference.cteId()))));
        } else if (node instanceof WithCTE with && with.plan() instanceof LocalRelation result) {
            return result;
        }
        List<LogicalPlan> children = Trees.children(node);
        if (children.isEmpty() || !children.stream().allMatch(LocalRelation.class::isInstance)) {
            return node;
        }
        return switch (node.nodeName()) {
            case "Project" ->
                Projecting.rows(evaluable(node), (LocalRelation) children.get(0))
                        .<LogicalPlan>map(rows -> inPlaceOf(node, rows))
                        .orElse(node);
            case "Filter" -> ConvertToLocalRelation.apply(evaluable(node));
            case "SubqueryAlias", "View", "ResolvedHint", "Repartition", "RepartitionByExpression" -> children.get(0);
            case "Union" ->
                inPlaceOf(
                        node,
                        children.stream()
                                .flatMap(child -> Trees.rows((LocalRelation) child).stream())
                                .toList());
            case "CTERelationDef" -> {
                tables.put(((CTERelationDef) node).id(), (LocalRelation) children.get(0));
                yield node;
            }
            default -> node;
        };
    }

    private static LogicalPlan evaluable(LogicalPlan node) {
        return ReplaceUpdateFieldsExpression.apply(ReplaceExpressions.apply(node));
    }

    /** Rows in one partition need no shuffle to be joined, grouped or sorted. */
    private static LogicalPlan inOneTask(LogicalPlan plan) {
        return plan instanceof LocalRelation
                ? new Repartition(1, false, plan)
                : plan.mapChildren(LocalPlans::inOneTask);
    }
}
