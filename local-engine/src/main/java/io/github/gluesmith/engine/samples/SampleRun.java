package io.github.gluesmith.engine.samples;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.engine.offline.LocalTables;
import io.github.gluesmith.engine.offline.OfflineJob;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.report.Gathering;
import io.github.gluesmith.engine.report.Gathering.Gathered;
import io.github.gluesmith.engine.spark.LocalFiles;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.run.pipeline.SharedRows;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** Runs a job on its samples. The earlier output is replaced only once the new one is whole. */
public final class SampleRun {

    private final Supplier<SparkSession> spark;
    private final OfflineJob offline;
    private final Path output;
    private final boolean withReport;

    private SampleRun(Supplier<SparkSession> spark, Request.Run request) {
        this.spark = spark;
        this.offline = OfflineJob.bind(spark, request.baseDirectory(), request.job(), request.parameters())
                .withSchemaFiles();
        this.output = Path.of(request.outputDirectory()).toAbsolutePath();
        this.withReport = request.withReport();
    }

    public static Reply.Ran run(Supplier<SparkSession> spark, Request.Run request) throws IOException {
        SampleRun run = new SampleRun(spark, request);
        try (SharedRows shared = run.offline.sharedRows()) {
            return run.checkAndRun(shared);
        }
    }

    private Reply.Ran checkAndRun(SharedRows shared) throws IOException {
        Problems problems = offline.problems();
        Optional<Pipeline> checked = offline.bound().map(job -> offline.checkColumns(true, shared));
        if (!problems.hasErrors()) {
            Path fresh = Files.createDirectories(
                    output.resolveSibling("." + output.getFileName() + "-" + UUID.randomUUID()));
            try {
                return runInto(fresh, checked.orElseThrow(), shared);
            } catch (ProblemException e) {
                e.printStackTrace(System.err);
                e.problems().forEach(problems::add);
            } finally {
                FileUtils.deleteDirectory(fresh.toFile());
            }
        }
        return new Reply.Ran(problems.all(), List.of(), Map.of(), null);
    }

    private Reply.Ran runInto(Path directory, Pipeline checked, SharedRows shared) throws IOException {
        Pipeline pipeline = checked.build(shared);
        Job job = pipeline.job();
        Folder root = LocalFiles.folder(spark.get(), directory);

        Map<String, Staged> staged =
                pipeline.write(sink -> root.child("_staged-" + job.sinks().indexOf(sink)));
        RunSummary summary = RunSummary.of(staged, pipeline);
        summary.warnings().forEach(warning -> offline.problems().add(warning.problem()));

        for (Sink sink : job.sinks()) {
            if (!JobTables.isTable(sink)) {
                Files.createDirectories(directory.resolve(sink.name()));
                requireNonNull(staged.get(sink.name())).moveTo(root.child(sink.name()));
            }
        }
        SummaryFile.write(job, summary, directory);
        Gathering gathering = new Gathering(pipeline, summary);
        Gathered gathered = withReport ? gathering.withReport(spark.get(), checked) : gathering.sinksOnly();
        replaceOutput(directory, () -> writeTables(pipeline, staged));
        return new Reply.Ran(offline.problems().all(), gathered.sinks(), summary.errors(), gathered.report());
    }

    /** Puts the earlier output back if what has to be done {@code inPlace} fails. */
    private void replaceOutput(Path fresh, Runnable inPlace) throws IOException {
        Path earlier = fresh.resolveSibling(fresh.getFileName() + "-earlier");
        boolean hadOutput = Files.exists(output);
        if (hadOutput) {
            Files.move(output, earlier);
        }
        Files.move(fresh, output);
        try {
            inPlace.run();
        } catch (RuntimeException e) {
            Files.move(output, fresh);
            if (hadOutput) {
                Files.move(earlier, output);
            }
            throw e;
        }
        FileUtils.deleteDirectory(earlier.toFile());
    }

    /** A table knows its files by their whole paths, so it can't be made elsewhere and moved. */
    private void writeTables(Pipeline pipeline, Map<String, Staged> staged) {
        LocalTables tables = new LocalTables(pipeline, output);
        for (Sink sink : LocalTables.sinksOf(pipeline.job())) {
            Staged batch = requireNonNull(staged.get(sink.name()));
            Folder moved = LocalFiles.folder(spark.get(), output)
                    .child(batch.folder().path().getName());
            tables.write(sink, Optional.empty(), new Staged(moved, batch.files(), batch.rows()));
            moved.delete();
        }
    }
}
