package io.github.gluesmith.rows.reconcile;

import static org.apache.spark.sql.functions.udf;

import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Counts the rows of one query in its last stage. Spark adds up only one successful attempt of each task there, so
 * retries don't inflate the count.
 */
public final class RowCounter {

    private static final ThreadLocal<LongAccumulator> OF_TASK = new ThreadLocal<>();

    private final LongAccumulator rowCount;
    private final Dataset<Row> countedRows;

    public RowCounter(Dataset<Row> rows) {
        rowCount = rows.sparkSession().sparkContext().longAccumulator();
        // Spark's optimiser would evaluate a filter directly above rows in the plan, such as VALUES, on the driver.
        countedRows = (isLocalRelation(rows) ? rows.coalesce(Integer.MAX_VALUE) : rows)
                .filter(udf(new Increment(rowCount), DataTypes.BooleanType)
                        .asNondeterministic()
                        .apply());
    }

    /** The rows, on which exactly one action must run, with no further shuffle. */
    public Dataset<Row> getCountedRows() {
        return countedRows;
    }

    public long getRowCount() {
        return rowCount.sum();
    }

    /** The rows that the task attempt of the calling thread has counted so far. */
    public static long getTaskRowCount() {
        LongAccumulator rowCount = OF_TASK.get();
        return rowCount == null ? 0 : rowCount.sum();
    }

    /** Only then is a coalesce safe to add: it would replace one of the caller's. The first test saves optimising. */
    private static boolean isLocalRelation(Dataset<Row> rows) {
        return rows.queryExecution().analyzed().exists(LocalRelation.class::isInstance)
                && rows.queryExecution().optimizedPlan() instanceof LocalRelation;
    }

    /** Each task attempt has its own copy of the accumulator, which starts at zero. */
    private record Increment(LongAccumulator rowCount) implements UDF0<Boolean> {

        @Override
        public Boolean call() {
            if (rowCount.count() == 0) {
                OF_TASK.set(rowCount);
                TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> OF_TASK.remove());
            }
            rowCount.add(1L);
            return true;
        }
    }
}
