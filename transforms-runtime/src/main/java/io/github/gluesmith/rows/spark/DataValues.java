package io.github.gluesmith.rows.spark;

import io.github.gluesmith.spec.Hints;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;

/**
 * Whether messages may show values of the data. They may, except in a real run, whose log more people can read than its
 * data. Error records always hold the values.
 */
public final class DataValues {
    /** The run's argument that shows them. */
    public static final String ARGUMENT = "gluesmith-log-values";

    /** Ends a message from which values were omitted. */
    public static final String HINT = "Values are not logged unless the run has --" + ARGUMENT + " true.";

    private static final String TASK_PROPERTY = "gluesmith.redactValues";

    private static volatile boolean redactedOnDriver;

    private DataValues() {}

    /** The result of {@code work}, during which this JVM and the tasks that it starts redact values. */
    public static <T> T runRedacted(SparkContext context, Supplier<T> work) {
        redactedOnDriver = true;
        context.setLocalProperty(TASK_PROPERTY, "true");
        try {
            return work.get();
        } finally {
            context.setLocalProperty(TASK_PROPERTY, null);
            redactedOnDriver = false;
        }
    }

    public static boolean areRedacted() {
        TaskContext task = TaskContext.get();
        return redactedOnDriver || (task != null && task.getLocalProperty(TASK_PROPERTY) != null);
    }

    /** {@code value} in quotes, or a placeholder. Every value in a log line or an exception goes through this. */
    public static String quote(String value) {
        return areRedacted() ? "<redacted: see --" + ARGUMENT + ">" : Hints.quote(value);
    }
}
