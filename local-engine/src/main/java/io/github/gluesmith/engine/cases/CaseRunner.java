package io.github.gluesmith.engine.cases;

import io.github.gluesmith.engine.offline.OfflineJob;
import io.github.gluesmith.engine.protocol.Reply.CaseResult;
import io.github.gluesmith.engine.protocol.Reply.Outcome;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.testfile.TestCase;
import io.github.gluesmith.engine.testfile.TestCase.Expectation;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.pipeline.SharedRows;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** Runs one job's cases in turn, in one session. Cases with the same parameters share the bound job and its samples. */
final class CaseRunner {

    private final SparkSession spark;
    private final Request.Test request;
    private final Map<Map<String, String>, CaseSources> byParameters = new HashMap<>();

    CaseRunner(SparkSession spark, Request.Test request) {
        this.spark = spark;
        this.request = request;
    }

    CaseResult run(TestCase test) {
        long start = System.nanoTime();
        Outcome outcome;
        List<Problem> problems;
        try {
            problems = SparkMessages.explaining(test.name().position(), "Cannot run the case", () -> failures(test));
            outcome = problems.isEmpty() ? Outcome.PASSED : Outcome.FAILED;
        } catch (ProblemException e) {
            e.printStackTrace(System.err);
            problems = e.problems();
            outcome = Outcome.INVALID;
        }
        return new CaseResult(
                test.name().text(),
                outcome,
                problems,
                Duration.ofNanos(System.nanoTime() - start).toMillis());
    }

    /** How the job differs from what {@code test} expects. A mistake in the job's or the test's file is thrown. */
    private List<Problem> failures(TestCase test) {
        CaseSources given = byParameters.computeIfAbsent(parameters(test), this::bind);
        Supplier<Sources> sources = given.of(test);
        try (SharedRows shared = SharedRows.inMemory()) {
            return unlessItFails(
                    test,
                    () -> CaseOutput.of(given.job(), sources.get(), shared),
                    rows -> unlessItFails(
                            test, new CaseTables(test, given.offline(), rows)::write, output -> judge(test, output)));
        }
    }

    /** Only what {@code part} of the job throws is the job's failure, which the case may expect. */
    private static List<Problem> unlessItFails(
            TestCase test, Supplier<CaseOutput> part, Function<CaseOutput, List<Problem>> then) {
        CaseOutput output;
        try {
            output = part.get();
        } catch (ProblemException e) {
            e.printStackTrace(System.err);
            return judgeFailure(test, e);
        }
        return then.apply(output);
    }

    private static List<Problem> judge(TestCase test, CaseOutput output) {
        return test.failure()
                .map(wanted -> List.of(
                        failed(test, wanted, "The job succeeded, but should fail with " + wanted.summary() + ".")))
                .orElseGet(() -> compare(test, output));
    }

    private static List<Problem> compare(TestCase test, CaseOutput output) {
        Problems mistakes = new Problems();
        List<Problem> failures = new ArrayList<>();
        for (Expectation expectation : test.expectations()) {
            mistakes.check(() -> output.differenceFrom(expectation)
                    .ifPresent(difference ->
                            failures.add(failed(test, expectation.name(), difference + output.errorNote()))));
        }
        mistakes.throwIfErrors();
        return failures;
    }

    private static List<Problem> judgeFailure(TestCase test, ProblemException failure) {
        String shown = "\n" + String.valueOf(failure.getMessage()).indent(2).stripTrailing();
        if (test.failure().isEmpty()) {
            return List.of(failed(test, test.name(), "The job failed." + shown));
        }
        Scalar wanted = test.failure().get();
        return failure.problems().stream()
                        .filter(Problem::stopsTheJob)
                        .anyMatch(problem -> words(problem.message()).contains(words(wanted.text())))
                ? List.of()
                : List.of(failed(test, wanted, "The job failed, but not with " + wanted.summary() + "." + shown));
    }

    private static String words(String text) {
        return text.replaceAll("[\\s\\h]+", " ").strip();
    }

    private static Problem failed(TestCase test, Scalar at, String how) {
        return Problem.error(at.position(), "Case " + test.name().summary() + ": " + how);
    }

    /** The build's parameters, and over them the case's own. */
    private Map<String, String> parameters(TestCase test) {
        Map<String, String> values = new HashMap<>(request.parameters());
        test.parameters().entries().forEach(entry -> values.put(entry.name(), ValueType.TEXT.read(entry.value())));
        return values;
    }

    private CaseSources bind(Map<String, String> parameters) {
        OfflineJob offline = OfflineJob.bind(() -> spark, request.baseDirectory(), request.job(), parameters)
                .withSchemaFiles();
        offline.problems().throwIfErrors();
        return new CaseSources(spark, offline);
    }
}
