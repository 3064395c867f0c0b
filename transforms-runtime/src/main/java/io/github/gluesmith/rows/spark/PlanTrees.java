package io.github.gluesmith.rows.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.sources.DataSourceRegister;

/** Traverses plans without Scala collections, which differ between Spark 3.5 and 4.1. */
final class PlanTrees {

    /** The format of our own CSV and JSON connector. */
    static final String OWN_FORMAT = "gluesmith";

    private static final Pattern UUID_FIELD = Pattern.compile("(optional|required) uuid");

    private PlanTrees() {}

    /** Each node of {@code plan} and its subqueries once, except the subtrees whose root {@code isExcluded}. */
    static List<LogicalPlan> listNodes(LogicalPlan plan, Predicate<LogicalPlan> isExcluded) {
        Set<LogicalPlan> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        List<LogicalPlan> nodes = new ArrayList<>();
        List<LogicalPlan> pending = new ArrayList<>(List.of(plan));
        while (!pending.isEmpty()) {
            LogicalPlan node = pending.remove(pending.size() - 1);
            if (visited.add(node) && !isExcluded.test(node)) {
                nodes.add(node);
                pending.addAll(TreeNodes.getChildren(node));
                Plans.expressions(node)
                        .forEach(expression -> expression.exists(part -> {
                            if (part instanceof SubqueryExpression subquery) {
                                pending.add(subquery.plan());
                            }
                            return false;
                        }));
            }
        }
        return nodes;
    }

    /** The distinct columns of {@code plan}, in order. */
    static List<Attribute> listOutput(LogicalPlan plan) {
        List<Attribute> output = new ArrayList<>();
        plan.outputSet().foreach(output::add);
        return output;
    }

    /** The format that {@code leaf} reads, such as "parquet" or "iceberg/orc". It is just "iceberg" for a table with a UUID, and empty if unknown. */
    static String getFormat(LogicalPlan leaf) {
        if (leaf instanceof LogicalRelation scan
                && scan.relation() instanceof HadoopFsRelation files
                && files.fileFormat() instanceof DataSourceRegister format) {
            return format.shortName();
        }
        return leaf instanceof DataSourceV2Relation scan ? getFormat(scan.table()) : "";
    }

    private static String getFormat(Table table) {
        if (table instanceof FileTable files) {
            return files.formatName().toLowerCase(Locale.ROOT);
        }
        String className = table.getClass().getName();
        if (className.startsWith("org.apache.iceberg.")) {
            return mayHaveUuidColumn(table) ? "iceberg" : table.properties().getOrDefault("format", "iceberg");
        }
        return className.startsWith("io.github.gluesmith.io.") ? OWN_FORMAT : "";
    }

    /** Spark sees a UUID as text, which Iceberg orders as two signed numbers. Iceberg is not on our class path. */
    private static boolean mayHaveUuidColumn(Table sparkTable) {
        try {
            Object icebergTable = MethodUtils.invokeMethod(sparkTable, "table");
            return UUID_FIELD
                    .matcher(MethodUtils.invokeMethod(icebergTable, "schema").toString())
                    .find();
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }
}
