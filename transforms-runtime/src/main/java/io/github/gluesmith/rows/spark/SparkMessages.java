package io.github.gluesmith.rows.spark;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.QueryContext;
import org.apache.spark.SparkThrowable;

/** Cuts Spark's failures down to the sentence that a user needs. */
public final class SparkMessages {

    private static final int LONGEST = 600;

    /** The SQLSTATE classes of data exceptions, constraint violations and raise_error. */
    private static final Pattern DATA_SQL_STATE = Pattern.compile("22|23|P0");

    private static final Pattern EXPRESSION_CLASS = Pattern.compile(
            "org\\.apache\\.spark\\.(sql\\.catalyst\\.(expressions|util)|sql\\.types|unsafe\\.types)\\.");

    private SparkMessages() {}

    /** One sentence on the cause. It has only the type of an error that may show values which are redacted. */
    public static String of(Throwable failure) {
        if (!DataValues.areRedacted() || !mayContainValues(failure)) {
            return formatWithValues(failure);
        }
        Throwable root = getRootCause(failure);
        String type = causes(failure)
                .flatMap(cause -> cause instanceof SparkThrowable spark
                        ? Stream.ofNullable(spark.getErrorClass())
                        : Stream.empty())
                .filter(errorClass -> !errorClass.startsWith("_LEGACY"))
                .reduce((outer, inner) -> inner)
                .map(errorClass -> errorClass + ", ")
                .orElse("");
        return type + root.getClass().getName()
                + findThrowingFrame(root).map(frame -> " at " + frame).orElse("") + ". " + DataValues.HINT;
    }

    /** Whether a SQL expression threw {@code failure} because of a value, as a failed CAST or an overflow does. */
    public static boolean isDataError(Throwable failure) {
        Throwable root = getRootCause(failure);
        if (!(root instanceof RuntimeException)
                || causes(failure).anyMatch(cause -> cause instanceof ProblemException || isUdfFailure(cause))) {
            return false;
        }
        return root instanceof ArithmeticException
                || causes(failure)
                        .anyMatch(cause -> cause instanceof SparkThrowable spark
                                && DATA_SQL_STATE
                                        .matcher(String.valueOf(spark.getSqlState()))
                                        .lookingAt())
                || findThrowingFrame(root)
                        .filter(frame ->
                                EXPRESSION_CLASS.matcher(frame.getClassName()).lookingAt())
                        .isPresent();
    }

    /** Whether a message in {@code failure} may quote data. In a task, any may but those of I/O, AWS and the JVM. */
    public static boolean mayContainValues(Throwable failure) {
        Throwable root = getRootCause(failure);
        String type = root.getClass().getName();
        if (type.contains(".jackson.")
                || causes(failure)
                        .flatMap(cause -> Stream.of(cause.getSuppressed()))
                        .filter(suppressed -> causes(suppressed).noneMatch(failure::equals))
                        .anyMatch(SparkMessages::mayContainValues)) {
            return true;
        } else if (root instanceof ProblemException || root instanceof Error || type.contains("amazon")) {
            return false;
        }
        return causes(failure).anyMatch(SparkMessages::isUdfFailure)
                || causes(failure)
                        .filter(cause -> !(cause instanceof ProblemException))
                        .anyMatch(SparkMessages::isDataError)
                || (!(root instanceof IOException)
                        && Stream.of(root.getStackTrace())
                                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.spark.executor.")));
    }

    /** The SQL text of the expression that threw {@code failure}, if Spark recorded it. */
    public static Optional<String> findSqlFragment(Throwable failure) {
        return causes(failure)
                .flatMap(cause ->
                        cause instanceof SparkThrowable spark ? Stream.of(spark.getQueryContext()) : Stream.empty())
                .map(QueryContext::fragment)
                .findFirst();
    }

    /** The first line of the innermost message, without Spark's error class, SQL state, plan or advice on pinned settings. */
    private static String formatWithValues(Throwable failure) {
        String text = ofFunction(failure)
                .orElseGet(() -> innermost(failure))
                .strip()
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^\\[[A-Z_.0-9]+] ", "")
                .replaceFirst(" ?SQLSTATE: \\w+", "")
                .replaceFirst(
                        "(?: If necessary| You can|,? or) set \"?(?:spark.sql.ansi.enabled|spark.sql.legacy.timeParserPolicy|ansiEnabled).*",
                        "")
                .replaceFirst("\\(line \\d+, pos \\d+\\)$|; line \\d+ pos \\d+;?$|;$", "")
                .strip();
        String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
        return shown.endsWith(".") || shown.endsWith("?") ? shown : shown + ".";
    }

    private static String innermost(Throwable failure) {
        Throwable root = causes(failure)
                .filter(cause -> cause.getMessage() != null)
                .reduce((outer, inner) -> inner)
                .orElse(failure);
        return Objects.toString(root.getMessage(), root.toString());
    }

    /** What a user's Java function threw, and where. Its message alone may be no more than a value. */
    private static Optional<String> ofFunction(Throwable failure) {
        return causes(failure)
                .filter(SparkMessages::isUdfFailure)
                .flatMap(wrapper -> Stream.ofNullable(wrapper.getCause()))
                .flatMap(thrown -> Stream.of(thrown.getStackTrace())
                        .takeWhile(frame -> !frame.getClassName().startsWith("org.apache.spark."))
                        .filter(frame -> frame.getModuleName() == null)
                        .map(frame -> "%s.%s(%s:%d) threw %s"
                                .formatted(
                                        frame.getClassName(),
                                        frame.getMethodName(),
                                        frame.getFileName(),
                                        frame.getLineNumber(),
                                        thrown)))
                .findFirst();
    }

    private static boolean isUdfFailure(Throwable cause) {
        return String.valueOf(cause.getMessage()).startsWith("[FAILED_EXECUTE_UDF]");
    }

    private static Throwable getRootCause(Throwable failure) {
        return causes(failure).reduce((outer, inner) -> inner).orElse(failure);
    }

    /** The innermost frame outside the JDK. */
    private static Optional<StackTraceElement> findThrowingFrame(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .findFirst();
    }

    public static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    /** The result of {@code work}. Whatever it throws becomes a problem at {@code position} that starts with {@code what}. */
    public static <T> T explaining(Position position, String what, Supplier<T> work) {
        try {
            return work.get();
        } catch (Exception e) {
            // Spark throws checked exceptions without declaring them.
            ProblemException known = ProblemException.behind(e)
                    .orElseThrow(() -> new ProblemException(position, what + ": " + of(e), e));
            if (known.problems().stream()
                    .noneMatch(problem -> problem.position().equals(Position.NONE))) {
                throw known;
            }
            throw known.map(problem -> problem.orAt(position));
        }
    }
}
