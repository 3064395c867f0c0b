package io.github.gluesmith.engine.report;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.engine.protocol.JobReport.Errors;
import io.github.gluesmith.engine.protocol.JobReport.Field;
import io.github.gluesmith.engine.protocol.JobReport.Frame;
import io.github.gluesmith.engine.protocol.JobReport.Table;
import io.github.gluesmith.engine.report.Replay.Held;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.run.bind.Input;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The lineage, counts and first rows of each frame of a job that has run. */
final class Findings {

    private static final String ERRORS = ".errors";
    private static final Held NOT_RUN = Held.none("No sink needs these rows, so the run didn't compute them.");
    private static final String DISAGREES =
            "A function of this job gave other values when it was called again for this "
                    + "page, so the run's own rows may differ from these.";

    private record Found(Rows rows, Held held) {}

    private final Pipeline checked;
    private final Pipeline ran;
    private final RunSummary summary;
    private final Replay replay;

    private final Lineage lineage = new Lineage();
    private final Counts counts = new Counts();
    private final Map<String, Found> frames = new HashMap<>();
    private final Map<String, List<String>> framesOf = new HashMap<>();
    private final Map<String, Errors> errors = new HashMap<>();
    private final Map<String, Held> ofSinks = new HashMap<>();

    /** Walks the job. {@code replay} is not used afterwards. */
    Findings(Pipeline checked, Pipeline ran, RunSummary summary, Replay replay) {
        this.checked = checked;
        this.ran = ran;
        this.summary = summary;
        this.replay = replay;
        walk();
    }

    /** The frames that a source or step gives. */
    List<Frame> framesOf(String producer) {
        return framesOf.getOrDefault(producer, List.of()).stream()
                .map(this::frame)
                .toList();
    }

    /** The error records of a source or step, unless it can have none. */
    @Nullable
    Errors errorsOf(String producer) {
        return errors.get(producer);
    }

    List<Field> fieldsOf(String frame) {
        return lineage.fields(frame);
    }

    Held rowsOf(Job.Sink sink) {
        return requireNonNull(ofSinks.get(sink.name()));
    }

    /** The frames that {@code inputs} stand for. */
    List<String> names(List<Input> inputs) {
        return inputs.stream()
                .flatMap(input -> input.whole()
                        ? framesOf.getOrDefault(input.producer(), List.of()).stream()
                                .filter(name -> !name.equals(input.producer() + ERRORS))
                        : Stream.of(input.toString()))
                .distinct()
                .toList();
    }

    Table table(StructType schema, Held held) {
        return RowTexts.table(
                schema, held.rows(), RowTexts.MOST_COLUMNS, counts.replayAgrees() ? held.note() : DISAGREES);
    }

    private void walk() {
        Job job = ran.job();
        job.sources().forEach(source -> addSource(source.name()));
        job.sources().forEach(source -> addErrors(source.name()));
        for (Job.StepCall step : job.steps()) {
            addStep(step);
            addErrors(step.name());
        }
        for (Job.Sink sink : job.sinks()) {
            Dataset<Row> rows = ran.rowsOf(sink).orElseThrow();
            ofSinks.put(sink.name(), replay.of(rows));
            counts.add(idOf(sink), rows, true);
            counts.countedByRun(idOf(sink), requireNonNull(summary.rows().get(sink.name())));
        }
    }

    private void addSource(String name) {
        DynamicFrame source = (DynamicFrame) ran.frames().result(name).orElseThrow();
        lineage.addSource(name, source.rows());
        add(name, name, source.rows(), replay.addSource(name, source.rows().data()));
        if (summary.errors().containsKey(name)) {
            source.errorTrail().lastStageGoodRows().ifPresent(rows -> counts.countedByRun(name, rows));
        }
    }

    private void addStep(Job.StepCall step) {
        Map<String, Rows> real = madeBy(step, ran);
        Map<String, Rows> plain = madeBy(step, checked);
        if (real.isEmpty()) {
            plain.forEach((name, rows) -> {
                lineage.addStep(name, rows, inputs(step, checked));
                add(step.name(), name, rows, NOT_RUN);
            });
        }
        real.forEach((name, rows) -> {
            // The check has only the run's own result for a step whose columns depend on its rows.
            Optional<Rows> twin = Optional.ofNullable(plain.get(name))
                    .filter(other -> !other.equals(rows)
                            && Arrays.equals(
                                    other.schema().fieldNames(), rows.schema().fieldNames()));
            lineage.addStep(name, twin.orElse(rows), inputs(step, twin.isPresent() ? checked : ran));
            add(
                    step.name(),
                    name,
                    rows,
                    replay.add(name, ran.frames().read(name).orElse(rows).data()));
        });
    }

    /** A producer's own error records, and the frame of these and all earlier ones if anything reads it. */
    private void addErrors(String producer) {
        Long count = summary.errors().get(producer);
        if (count != null) {
            Table first = ran.frames()
                    .result(producer)
                    .filter(result -> count > 0)
                    .flatMap(result -> result.errorTrail().recordsOf(producer))
                    .map(records -> table(records.schema(), replay.of(records)))
                    .orElse(new Table(List.of(), List.of(), ""));
            errors.put(producer, new Errors(count, first));
        }
        String name = producer + ERRORS;
        Optional<Rows> real = ran.frames().read(name);
        real.or(() -> checked.frames().read(name)).ifPresent(rows -> {
            lineage.addSource(name, rows);
            add(producer, name, rows, real.isPresent() ? replay.add(name, rows.data()) : NOT_RUN);
        });
    }

    private void add(String producer, String name, Rows rows, Held held) {
        framesOf.computeIfAbsent(producer, key -> new ArrayList<>()).add(name);
        frames.put(name, new Found(rows, held));
        if (!held.equals(NOT_RUN)) {
            counts.add(name, rows.data(), Objects.equals(summary.errors().get(producer), 0L));
        }
        if (held.isWhole() && held.isAsRun()) {
            counts.countedAgain(name, held.rows().size());
        }
    }

    private Frame frame(String name) {
        Found found = requireNonNull(frames.get(name));
        Optional<Long> count = counts.of(name);
        Held held = count.map(found.held()::countedAs).orElse(found.held());
        Table first = table(found.rows().data().schema(), held);
        return new Frame(
                name,
                count.orElse(null),
                lineage.fields(name),
                found.rows().schema().size(),
                first);
    }

    private Map<String, Rows> inputs(Job.StepCall step, Pipeline pipeline) {
        Map<String, Rows> inputs = new HashMap<>();
        names(step.inputs()).forEach(name -> pipeline.frames().read(name).ifPresent(rows -> inputs.put(name, rows)));
        return inputs;
    }

    /** A sink may have the name of a step. */
    private static String idOf(Job.Sink sink) {
        return " " + sink.name();
    }

    private static Map<String, Rows> madeBy(Job.StepCall step, Pipeline pipeline) {
        Map<String, Rows> made = new LinkedHashMap<>();
        Frames result = pipeline.frames().result(step.name()).orElse(null);
        if (result instanceof DynamicFrameCollection many) {
            many.values().forEach(frame -> made.put(step.name() + "." + frame.name(), frame.rows()));
        } else if (result instanceof DynamicFrame one) {
            made.put(step.name(), one.rows());
        }
        return made;
    }
}
