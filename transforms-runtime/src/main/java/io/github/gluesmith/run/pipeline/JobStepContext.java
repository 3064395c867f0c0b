package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.transform.StepContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The context of a step of a job.
 *
 * @param shared is absent during validation
 * @param samples takes each sample that the step wants written
 * @param unknownColumns takes the remedy of a step that needs rows to tell its columns
 */
record JobStepContext(
        StepCall step,
        ParameterValues values,
        Optional<SharedRows> shared,
        Optional<String> localKey,
        Consumer<Job.Sink> samples,
        Consumer<String> unknownColumns,
        Problems problems)
        implements StepContext {

    @Override
    public Optional<String> stepName() {
        return Optional.of(step.name());
    }

    @Override
    public Position position() {
        return step.position();
    }

    @Override
    public Map<String, Object> parameters() {
        return values.forSql();
    }

    @Override
    public Node.Mapping withParameters(List<Argument<?>> declared, Node.Mapping given) {
        return values.expand(declared, given);
    }

    @Override
    public boolean mayRead() {
        return shared.isPresent();
    }

    @Override
    public void columnsDependOnRows(String remedy) {
        unknownColumns.accept(remedy);
    }

    @Override
    public void warn(String message) {
        problems.warn(position(), message);
    }

    @Override
    public Rows share(Rows rows) {
        return shared.map(once -> once.share(rows)).orElse(rows);
    }

    @Override
    public void writeSample(Node.Scalar path, Rows result, UnaryOperator<Dataset<Row>> pick) {
        samples.accept(Job.Sink.sampleOf(step, path, pick));
    }
}
