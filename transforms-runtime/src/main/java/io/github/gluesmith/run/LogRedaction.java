package io.github.gluesmith.run;

import io.github.gluesmith.rows.spark.DataValues;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.spark.SparkContext;

/** Keeps values of the data out of the driver's log and out of the exception that ends a run. */
final class LogRedaction {
    /**
     * Spark also pastes a task's exception into its log messages, with its type or its error class.
     * Those of I/O and memory have no values.
     */
    private static final Pattern EXCEPTION_TEXT =
            Pattern.compile("\\.(?!IO|FileNotFound|FetchFailed|\\w*S3|\\w*OutOfMemory)\\w*(Exception|Error)\\b"
                    + "|\\[[A-Z]+_[A-Z_.0-9]+] |SQLSTATE");

    private LogRedaction() {}

    static <T> T runRedacted(SparkContext context, Supplier<T> work) {
        List<LoggerConfig> loggers = LogManager.getContext(false) instanceof LoggerContext log4j
                ? Stream.concat(
                                Stream.of(log4j.getConfiguration().getRootLogger()),
                                log4j.getConfiguration().getLoggers().values().stream())
                        .distinct()
                        .toList()
                : List.of();
        TaskFailureFilter filter = new TaskFailureFilter();
        loggers.forEach(logger -> logger.addFilter(filter));
        return DataValues.runRedacted(context, () -> {
            try {
                T result = work.get();
                // After a failure the filter stays, as cancelled tasks go on logging.
                loggers.forEach(logger -> logger.removeFilter(filter));
                return result;
            } catch (Exception e) {
                if (!SparkMessages.mayContainValues(e)) {
                    throw e;
                }
                throw e instanceof ProblemException known
                        ? new ProblemException(known.problems())
                        : new ProblemException(Position.NONE, SparkMessages.of(e));
            }
        });
    }

    private static final class TaskFailureFilter extends AbstractFilter {
        @Override
        public Result filter(LogEvent event) {
            Throwable thrown = event.getThrown();
            if (thrown != null) {
                return SparkMessages.mayContainValues(thrown) ? Result.DENY : Result.NEUTRAL;
            }
            String logger = String.valueOf(event.getLoggerName());
            return logger.startsWith("org.apache.spark.")
                            && EXCEPTION_TEXT
                                    .matcher(event.getMessage().getFormattedMessage())
                                    .find()
                    ? Result.DENY
                    : Result.NEUTRAL;
        }
    }
}
