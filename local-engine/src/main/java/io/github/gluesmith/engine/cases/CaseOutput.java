package io.github.gluesmith.engine.cases;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.github.gluesmith.engine.cases.rows.RowDiff;
import io.github.gluesmith.engine.testfile.TestCase.Expectation;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Input;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.run.pipeline.SharedRows;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * What a job has given in one case.
 *
 * @param sinks the rows that each sink would have been written or, once it is, that its table has
 */
record CaseOutput(Pipeline pipeline, Map<String, Written> sinks) {

    record Written(StructType schema, List<Row> rows) {}

    /** Runs the whole job, whatever the case looks at, so that it fails wherever a real run would. */
    static CaseOutput of(Job job, Sources sources, SharedRows shared) {
        Problems problems = new Problems();
        Pipeline checked = Pipeline.check(job, sources, problems).checkOnRows(shared, source -> true, problems);
        problems.throwIfErrors();
        Pipeline pipeline = checked.build(shared);
        Map<String, List<Row>> rows = pipeline.collect();
        return new CaseOutput(
                pipeline,
                pipeline.job().sinks().stream()
                        .collect(toMap(
                                Sink::name,
                                sink -> new Written(
                                        pipeline.rowsOf(sink).orElseThrow().schema(),
                                        requireNonNull(rows.get(sink.name()))))));
    }

    Optional<String> differenceFrom(Expectation expectation) {
        Scalar name = expectation.name();
        Optional<Sink> sink = pipeline.job().sinks().stream()
                .filter(candidate -> !expectation.ofStep() && candidate.name().equals(name.text()))
                .findFirst();
        if (sink.isPresent() && !expectation.ordered()) {
            Written written = requireNonNull(sinks.get(name.text()));
            return RowDiff.between(expectation, written.schema(), written.rows());
        }
        if (sink.filter(JobTables::isTable).isPresent()) {
            throw new ProblemException(name.position(), "A table's rows have no order. Remove 'ordered'.");
        }
        Rows rows = pipeline.audited(sink.map(Sink::input).orElseGet(() -> input(expectation)));
        Dataset<Row> inOrder = rows.change(
                        data -> rows.hasPositions() && expectation.ordered() ? data.orderBy(Rows.POSITION) : data)
                .visible();
        Dataset<Row> picked = sink.map(found -> found.pick().apply(inOrder)).orElse(inOrder);
        return RowDiff.between(
                expectation,
                picked.schema(),
                SparkMessages.explaining(name.position(), "Cannot compute " + name.summary(), picked::collectAsList));
    }

    /** A line on the error records, which are a likely reason for a missing row, or nothing if there are none. */
    String errorNote() {
        return RunSummary.of(Map.of(), pipeline).errors().entrySet().stream()
                .filter(step -> step.getValue() > 0)
                .map(step -> "\n  '%1$s' made error records (%2$d). To see them, expect '%1$s.errors: []'."
                        .formatted(step.getKey(), step.getValue()))
                .collect(joining());
    }

    private Input input(Expectation expectation) {
        Job job = pipeline.job();
        Scalar name = expectation.name();
        Input input = Input.TYPE.read(name);
        List<String> producers = Stream.concat(
                        job.sources().stream().map(Job.Source::name),
                        job.steps().stream().map(Job.StepCall::name))
                .toList();
        if (producers.contains(input.producer())) {
            return input;
        }
        String key = name.text().substring(input.producer().length());
        List<String> known = Stream.concat(
                        job.sinks().stream()
                                .filter(sink -> !expectation.ofStep())
                                .map(Sink::name),
                        producers.stream().map(producer -> producer + key))
                .distinct()
                .toList();
        throw new ProblemException(
                name.position(),
                "Cannot find a " + (expectation.ofStep() ? "" : "sink, ") + "source or step named " + name.summary()
                        + ". " + Hints.suggest(name.text(), known));
    }
}
