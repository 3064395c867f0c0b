package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.rows.spark.SparkMessages;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;

/** Repeats an operation that lost a race with another writer of the table. */
final class CommitRetries {

    private static final int MAX_ATTEMPTS = 5;

    private CommitRetries() {}

    /** {@code operation} must load the table anew on each call. */
    static <T> T retryOnConflict(Supplier<T> operation) {
        for (int attempt = 1; ; attempt++) {
            try {
                return operation.get();
            } catch (Exception e) {
                // Spark throws checked exceptions without declaring them.
                if (attempt == MAX_ATTEMPTS || !isConflict(e)) {
                    throw e;
                }
            }
        }
    }

    private static boolean isConflict(Throwable failure) {
        return SparkMessages.causes(failure)
                .anyMatch(cause -> cause instanceof ValidationException
                        || cause instanceof CommitFailedException
                        || cause instanceof AlreadyExistsException);
    }
}
