package io.github.gluesmith.run.pipeline;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Spark evaluates a step's SQL lazily, when a sink is written. This reports a run-time error at the step. */
final class SqlFailures {
    private static final Map<String, String> SQL_ARGUMENTS = Map.of("Sql", "query", "Filter", "f", "Map", "f");

    private record StepSql(StepCall step, Node.Scalar sql, boolean takesThresholds) {}

    private SqlFailures() {}

    /** The result of {@code work}, which computes the rows of the source or step {@code producer}. */
    static <T> T attributeToStep(Job job, String producer, Supplier<T> work) {
        try {
            return work.get();
        } catch (Exception e) {
            if (!SparkMessages.isDataError(e)) {
                throw e;
            }
            Set<String> upstream = job.upstreamOf(producer);
            // Without a fragment of the SQL, as from raise_error, any step with SQL may be the cause.
            Optional<String> fragment = SparkMessages.findSqlFragment(e);
            List<StepSql> candidates = job.steps().stream()
                    .filter(step -> upstream.contains(step.name()))
                    .flatMap(SqlFailures::findSql)
                    .filter(found -> fragment.map(found.sql().text()::contains).orElse(true))
                    .toList();
            if (candidates.isEmpty()) {
                throw e;
            }
            throw new ProblemException(candidates.get(0).sql().position(), formatMessage(candidates, fragment, e), e);
        }
    }

    private static String formatMessage(List<StepSql> candidates, Optional<String> fragment, Exception failure) {
        return "The SQL of step "
                + candidates.stream()
                        .map(found -> "'" + found.step().name() + "'")
                        .distinct()
                        .collect(joining(" or "))
                + " failed"
                + fragment.map(sql -> " in " + sql.replaceAll("\\s+", " ")).orElse("")
                + ": " + SparkMessages.of(failure)
                + " Fix the data, or handle the value with CASE or a function such as try_cast or try_divide."
                + (candidates.stream().allMatch(StepSql::takesThresholds)
                        ? " With a stageThreshold on the step, such a row is an error record."
                        : "");
    }

    private static Stream<StepSql> findSql(StepCall step) {
        TransformCall call = TransformCall.of(step);
        return Stream.ofNullable(SQL_ARGUMENTS.get(call.transform()))
                .flatMap(argument -> call.arguments().get(argument).stream())
                .flatMap(value -> value instanceof Node.Mapping columns
                        ? columns.entries().stream().map(Node.Entry::value)
                        : Stream.of(value))
                .filter(Node.Scalar.class::isInstance)
                .map(sql ->
                        new StepSql(step, (Node.Scalar) sql, !call.transform().equals("Sql")));
    }
}
