package io.github.gluesmith.rows.sql;

import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;

/** Refuses {@code input_file_name()} outside the task that reads the file, where Spark returns an empty string. */
final class InputFileValidator {

    /** Nodes that pass each row on before the next is read. A local relation stands for a source in a test. */
    private static final Set<Class<?>> PIPELINED_NODES = Set.of(
            Project.class,
            Filter.class,
            Generate.class,
            Union.class,
            LogicalRelation.class,
            DataSourceV2ScanRelation.class,
            LocalRelation.class);

    private InputFileValidator() {}

    /** Returns {@code result}, which {@code sql} has made. */
    static Dataset<Row> validateInputFileCalls(Dataset<Row> result, Scalar sql) {
        // The text is checked first, as optimising a plan is slow.
        if (sql.text().toLowerCase(Locale.ROOT).contains("input_file_")
                && result.queryExecution().optimizedPlan().exists(InputFileValidator::isDetachedFromScan)) {
            throw new ProblemException(
                    sql.position(),
                    "input_file_name() would be empty here, as the rows have been shuffled, joined or stored since they"
                            + " were read. Add a Map step directly after the source, with"
                            + " 'f: {file: input_file_name()}', and use that column.");
        }
        return result;
    }

    private static boolean isDetachedFromScan(LogicalPlan node) {
        return Plans.expressions(node).anyMatch(expression -> expression.exists(InputFileValidator::isInputFileCall))
                && node.exists(below -> !PIPELINED_NODES.contains(below.getClass()));
    }

    private static boolean isInputFileCall(Expression expression) {
        return expression instanceof InputFileName
                || expression instanceof InputFileBlockStart
                || expression instanceof InputFileBlockLength;
    }
}
