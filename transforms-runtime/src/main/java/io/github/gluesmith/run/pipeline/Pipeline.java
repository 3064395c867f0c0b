package io.github.gluesmith.run.pipeline;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.SinkWriter;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.check.SinkChecks;
import io.github.gluesmith.rows.reconcile.Balance;
import io.github.gluesmith.run.bind.Input;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A job's steps, built over its sources. Checking and running build it in the same way. */
public final class Pipeline {

    private final Job written;
    private final Job job;
    private final Sources sources;
    private final JobSteps steps;
    private final JobSinks sinks;

    /** The steps that have been applied to the real rows already, so that their columns could be checked. */
    private final Optional<JobSteps> begun;

    private List<Balance> balances = List.of();

    private Pipeline(Job written, List<Sink> sinks, Sources sources, JobSteps steps, Optional<JobSteps> begun) {
        this.written = written;
        this.job = written.withSinks(sinks);
        this.sources = sources;
        this.steps = steps;
        this.sinks = new JobSinks(
                job,
                steps.frames(),
                sources.localKey().isPresent() ? SinkChecks.Detail.ROWS : SinkChecks.Detail.VALUES);
        this.begun = begun;
    }

    /**
     * Notes every problem of columns and types that doesn't follow from another. No row is read, so a step whose columns
     * depend on its rows, and all that reads it, is left to {@link #checkOnRows}.
     */
    public static Pipeline check(Job job, Sources sources, Problems problems) {
        JobSteps steps = new JobSteps(job, sources, Optional.empty(), problems);
        job.steps().forEach(step -> problems.check(() -> steps.apply(step)));
        return checkSinks(job, sources, steps, Optional.empty(), problems);
    }

    /** Whether the check left something to {@link #checkOnRows}, which may then also find more sinks. */
    public boolean needsRows() {
        return !steps.unknownColumns().isEmpty();
    }

    /**
     * Completes the check. A step whose columns depend on its rows is applied to them, which {@link #build} doesn't
     * repeat. Where one of its sources has none at hand, a warning says what stays unchecked.
     *
     * @param once is the one to build with
     * @return the pipeline over empty frames, whose {@link #job()} is the one to run
     */
    public Pipeline checkOnRows(SharedRows once, Predicate<Job.Source> hasRows, Problems problems) {
        if (!needsRows()) {
            return this;
        }
        JobSteps real = realSteps(once);
        JobSteps checked = new JobSteps(written, sources, Optional.empty(), problems);
        for (Job.StepCall step : written.steps()) {
            problems.check(() -> checked.apply(step));
            String remedy = checked.unknownColumns().get(step.name());
            if (remedy == null) {
                continue;
            }
            Set<String> upstream = written.upstreamOf(step.name());
            if (written.sources().stream()
                    .filter(source -> upstream.contains(source.name()))
                    .allMatch(hasRows)) {
                problems.check(() -> real.applyAll(upstream));
                real.frames()
                        .result(step.name())
                        .ifPresent(result -> checked.frames().put(step.name(), result));
            } else {
                problems.warn(
                        step.position(),
                        "Cannot check the columns and types of what reads '" + step.name()
                                + "', as its columns depend on its rows. " + remedy
                                + ", or give its sources a 'sample'.");
            }
        }
        return checkSinks(written, sources, checked, Optional.of(real), problems);
    }

    /** The job, with a sink for each frame of a collection that is written whole, and for each sample. */
    public Job job() {
        return job;
    }

    /** What the sources and steps have made. */
    public JobFrames frames() {
        return steps.frames();
    }

    /** Builds this pipeline, which has passed its whole check, over the real rows. Steps may read rows to do so. */
    public Pipeline build(SharedRows once) {
        JobSteps real = begun.orElseGet(() -> realSteps(once));
        real.applyAll(job.sinks().stream()
                .flatMap(sink -> job.upstreamOf(sink.input()).stream())
                .collect(toSet()));
        Pipeline pipeline = new Pipeline(written, job.sinks(), sources, real, Optional.of(real));
        job.sinks().forEach(pipeline.sinks::fit);
        return pipeline;
    }

    /** The rows that {@code sink} gets, unless a step before it could not be built. */
    public Optional<Dataset<Row>> rowsOf(Sink sink) {
        return sinks.rowsOf(sink);
    }

    /** The writer of a {@code sink} that has passed its check. */
    public SinkWriter getWriter(Sink sink) {
        return sinks.getWriter(sink);
    }

    /** This pipeline, which has passed its check, with {@code others} as its sinks. */
    public Pipeline withSinks(List<Sink> others) {
        Pipeline pipeline = new Pipeline(written, others, sources, steps, begun);
        others.forEach(pipeline.sinks::fit);
        return pipeline;
    }

    /** Refuses a {@code sink} whose files could not be read together with those in {@code folder}. */
    public void requireFitsBeside(Sink sink, Folder folder) {
        sinks.requireFitsBeside(sink, folder);
    }

    /**
     * Writes the sinks aside, audits them, and reconciles the row counts.
     *
     * @throws ProblemException at a crossed error threshold, or else with every failed check if one is no mere warning
     */
    public Map<String, Staged> write(Function<Sink, Folder> staging) {
        Map<String, Staged> staged = sinks.write(staging);
        sources.requireUnchangedFiles();
        balances = JobReconciliation.reconcile(job, sources, sinks, staged);
        return staged;
    }

    /** As {@link #write}, but gives the few rows of a test and writes nothing. */
    public Map<String, List<Row>> collect() {
        return sinks.collect();
    }

    /** The rows of any source or step of a built pipeline, also of one that no sink reads, if its errors are allowed. */
    public Rows audited(Input input) {
        steps.applyAll(job.upstreamOf(input));
        Rows rows = frames().frame(input).orElseThrow().rows();
        frames().assertWithinThresholds(input);
        return rows;
    }

    /** The row counts that {@link #write} has reconciled. */
    List<Balance> getBalances() {
        return balances;
    }

    JobSinks sinks() {
        return sinks;
    }

    private JobSteps realSteps(SharedRows once) {
        // The check has given their warnings.
        return new JobSteps(written, sources, Optional.of(once), new Problems());
    }

    private static Pipeline checkSinks(
            Job job, Sources sources, JobSteps steps, Optional<JobSteps> begun, Problems problems) {
        steps.frames().warnOfUnwrittenFrames(problems);
        Stream<Sink> declared = job.sinks().stream()
                .flatMap(sink -> problems.attempt(() -> forEachFrame(sink, steps.frames())).orElse(List.of()).stream());
        Pipeline checked = new Pipeline(
                job, Stream.concat(declared, steps.samples().stream()).toList(), sources, steps, begun);
        checked.sinks.check(problems);
        new PlaintextValidator(job, steps.frames()).validateSinks(problems);
        return checked;
    }

    private static List<Sink> forEachFrame(Sink sink, JobFrames frames) {
        if (!sink.input().whole()) {
            return List.of(sink);
        }
        return frames.collection(sink.input()).stream()
                .flatMap(collection -> collection.keys().stream())
                .map(sink::forKey)
                .toList();
    }
}
