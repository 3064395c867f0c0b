package io.github.gluesmith.engine.report;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.engine.protocol.JobReport;
import io.github.gluesmith.engine.protocol.JobReport.Field;
import io.github.gluesmith.engine.protocol.JobReport.Frame;
import io.github.gluesmith.engine.protocol.JobReport.Kind;
import io.github.gluesmith.engine.protocol.JobReport.Node;
import io.github.gluesmith.engine.protocol.JobReport.Place;
import io.github.gluesmith.engine.protocol.JobReport.Table;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.report.Replay.Held;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.RunSummary;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Gathers what is shown of a job that has run. */
public final class Gathering {

    /** The first rows of each sink, and the report if it was wanted. */
    public record Gathered(
            List<Reply.SinkPreview> sinks, @Nullable JobReport report) {}

    private final Pipeline ran;
    private final RunSummary summary;

    /** Use it while the rows that the steps of {@code ran} share are still there. */
    public Gathering(Pipeline ran, RunSummary summary) {
        this.ran = ran;
        this.summary = summary;
    }

    /** With no report to find them along the way, each sink's first rows take a query. */
    public Gathered sinksOnly() {
        List<Reply.SinkPreview> sinks = ran.job().sinks().stream()
                .map(sink -> FirstRowsOfSink.queried(sink.name(), written(sink), rowsOf(sink))
                        .preview())
                .toList();
        return new Gathered(sinks, null);
    }

    /** {@code checked} is the same job over empty frames, where no first pass or checkpoint hides what a step reads. */
    public Gathered withReport(SparkSession spark, Pipeline checked) {
        Findings found;
        try (LocalPlans plans = new LocalPlans(spark)) {
            found = new Findings(checked, ran, summary, new Replay(plans));
        }
        Job job = ran.job();
        List<Node> nodes = new ArrayList<>();
        job.sources().forEach(source -> nodes.add(node(source, found)));
        job.steps().forEach(step -> nodes.add(node(step, found)));
        List<Reply.SinkPreview> sinks = new ArrayList<>();
        for (Job.Sink sink : job.sinks()) {
            FirstRowsOfSink first = FirstRowsOfSink.of(sink.name(), written(sink), rowsOf(sink), found.rowsOf(sink));
            sinks.add(first.preview());
            nodes.add(node(sink, first, found));
        }
        return new Gathered(sinks, new JobReport(job.spec().description(), nodes));
    }

    private static Node node(Job.Source source, Findings found) {
        String name = source.name();
        return new Node(
                Kind.SOURCE,
                name,
                source.format().name(),
                source.position(),
                List.of(),
                found.framesOf(name),
                found.errorsOf(name));
    }

    private static Node node(Job.StepCall step, Findings found) {
        String name = step.name();
        return new Node(
                Kind.STEP,
                name,
                step.transform().name(),
                step.position(),
                found.names(step.inputs()),
                found.framesOf(name),
                found.errorsOf(name));
    }

    private static Node node(Job.Sink sink, FirstRowsOfSink first, Findings found) {
        String input = sink.input().toString();
        List<Field> columns = found.fieldsOf(input).stream()
                .map(field -> new Field(
                        field.path(),
                        field.type(),
                        List.of(new Place(input, field.path())),
                        field.sources(),
                        field.gaps()))
                .toList();
        Table rows = found.table(
                first.schema(), Held.of(first.rows(), true, found.rowsOf(sink).isAsRun()));
        Frame frame =
                new Frame(sink.name(), first.count(), columns, first.schema().size(), rows);
        return new Node(
                Kind.SINK, sink.name(), sink.format().name(), sink.position(), List.of(input), List.of(frame), null);
    }

    private Dataset<Row> rowsOf(Job.Sink sink) {
        return ran.rowsOf(sink).orElseThrow();
    }

    private long written(Job.Sink sink) {
        return requireNonNull(summary.rows().get(sink.name()));
    }
}
