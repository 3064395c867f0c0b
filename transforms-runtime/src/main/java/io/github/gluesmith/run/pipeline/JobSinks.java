package io.github.gluesmith.run.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.SideFiles;
import io.github.gluesmith.io.sink.SinkWriter;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.check.Finding;
import io.github.gluesmith.rows.check.SinkChecks;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.catalog.CatalogSinks;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Fits a job's sinks to the frames that they read, and writes and audits them. */
final class JobSinks {
    private static final int SINKS_AT_ONCE = 4;

    private final Job job;
    private final JobFrames frames;
    private final SinkChecks.Detail detail;
    private final Map<String, Dataset<Row>> samples = new ConcurrentHashMap<>();
    private final Map<String, SinkWriter> writers = new HashMap<>();
    private final Map<String, List<Finding>> findings = new ConcurrentHashMap<>();

    /** Starts with no sink fitted. */
    JobSinks(Job job, JobFrames frames, SinkChecks.Detail detail) {
        this.job = job;
        this.frames = frames;
        this.detail = detail;
    }

    /** Notes what the sinks and their checks have against their columns. */
    void check(Problems problems) {
        for (Sink sink : job.sinks()) {
            problems.check(() -> fit(sink));
            problems.check(() -> sink.writing(() -> rowsOf(sink).map(rows -> checksOf(sink, rows))));
        }
    }

    /** Readies {@code sink} to be written, unless a step before it could not be built. */
    void fit(Sink sink) {
        sink.writing(() -> rowsOf(sink).map(rows -> writer(sink, rows)))
                .ifPresent(writer -> writers.put(sink.name(), writer));
    }

    void requireFitsBeside(Sink sink, Folder folder) {
        sink.writing(() -> {
            Optional.ofNullable(writers.get(sink.name())).ifPresent(writer -> writer.requireFitsBeside(folder));
            return sink;
        });
    }

    SinkWriter getWriter(Sink sink) {
        return requireNonNull(writers.get(sink.name()));
    }

    Optional<Dataset<Row>> rowsOf(Sink sink) {
        return frames.frame(sink.input())
                .map(frame -> sink.isSample()
                        ? pickSample(sink, frame.rows())
                        : sink.pick().apply(frame.rows().visible()));
    }

    private Dataset<Row> pickSample(Sink sink, Rows rows) {
        return samples.computeIfAbsent(
                sink.name(),
                name -> frames.stabilizeForPreview(new Rows(sink.pick().apply(rows.visible()), Rows.Order.NONE))
                        .data());
    }

    /**
     * Writes side by side, so that the last tasks of one sink leave no core idle. The audit comes second because writing
     * finds the errors, and the rows that fail a check, along the way.
     */
    Map<String, Staged> write(Function<Sink, Folder> staging) {
        Map<String, Staged> staged = new LinkedHashMap<>();
        Parallel.map(job.sinks(), SINKS_AT_ONCE, sink -> Map.entry(sink.name(), write(sink, staging.apply(sink))))
                .forEach(sink -> staged.put(sink.getKey(), sink.getValue()));
        audit();
        return staged;
    }

    Map<String, List<Row>> collect() {
        Map<String, List<Row>> collected = new LinkedHashMap<>();
        job.sinks().forEach(sink -> collected.put(sink.name(), collect(sink)));
        audit();
        return collected;
    }

    /** The checks that {@link #write} saw fail. If it returned, they are all warnings. */
    List<Finding> findings() {
        return job.sinks().stream()
                .flatMap(sink -> findings.getOrDefault(sink.name(), List.of()).stream())
                .toList();
    }

    /** The number of error records of each source and step that can have any and feeds a sink. */
    Map<String, Long> errorCounts() {
        List<ErrorTrail> trails = job.sinks().stream()
                .flatMap(sink -> frames.trailsBehind(sink.input()).stream())
                .toList();
        return SparkMessages.explaining(
                Position.NONE,
                "Cannot count the error records",
                () -> ErrorTrail.merge(trails).countsByStep());
    }

    private SinkWriter writer(Sink sink, Dataset<Row> rows) {
        return JobTables.isTable(sink)
                ? JobTables.writer(job, sink, rows)
                : SinkWriter.of(
                        CatalogSinks.guarded(sink, rows),
                        sink.input().toString(),
                        sink.format(),
                        sink.options(),
                        sink.partitionBy());
    }

    private SinkChecks checksOf(Sink sink, Dataset<Row> rows) {
        return new SinkChecks(
                sink.name(),
                sink.checks(),
                rows,
                sink.input().toString(),
                job.parameters().forSql(),
                detail);
    }

    private Staged write(Sink sink, Folder staging) {
        return computeSink(sink, () -> {
            Dataset<Row> written = rowsOf(sink).orElseThrow();
            SinkChecks checks = checksOf(sink, written);
            SideFiles evidence = new SideFiles(written.sparkSession(), staging.child("_checks"));
            Staged files =
                    requireNonNull(writers.get(sink.name())).write(staging, rows -> checks.watch(rows, evidence::keep));
            findings.put(sink.name(), checks.judge(evidence.read(), files.rows()));
            frames.trailsBehind(sink.input()).forEach(trail -> trail.noteFullyRead(written));
            return files;
        });
    }

    private <T> T computeSink(Sink sink, Supplier<T> work) {
        return sink.writing(() -> SqlFailures.attributeToStep(job, sink.input().producer(), work));
    }

    private List<Row> collect(Sink sink) {
        return computeSink(sink, () -> {
            List<Row> rows = requireNonNull(writers.get(sink.name())).collect();
            findings.put(sink.name(), checksOf(sink, rowsOf(sink).orElseThrow()).evaluate());
            return rows;
        });
    }

    /** A sample sets no limit of its own where a sink downstream audits the same steps, with their later thresholds. */
    private boolean isAuditedDownstream(Sink sink) {
        return sink.isSample()
                && job.sinks().stream()
                        .anyMatch(other -> !other.isSample()
                                && job.upstreamOf(other.input())
                                        .contains(sink.input().producer()));
    }

    private void audit() {
        for (Sink sink : job.sinks()) {
            if (isAuditedDownstream(sink)) {
                continue;
            }
            computeSink(sink, () -> {
                frames.assertWithinThresholds(sink.input());
                return sink;
            });
        }
        List<Problem> failed = findings().stream().map(Finding::problem).toList();
        if (failed.stream().anyMatch(Problem::stopsTheJob)) {
            throw new ProblemException(failed);
        }
    }
}
