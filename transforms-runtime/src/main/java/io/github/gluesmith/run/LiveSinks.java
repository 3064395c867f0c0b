package io.github.gluesmith.run;

import io.github.gluesmith.io.json.JsonFormat;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.catalog.CatalogSinks;
import io.github.gluesmith.run.incremental.Increment;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The sinks of a real run, from when it has its turns until it commits. */
record LiveSinks(
        Job declared,
        Publication publication,
        LiveFolders folders,
        Sources sources,
        LiveTables tables,
        Optional<Increment> increment) {

    /** {@code checked}, with the extra sinks and type conversions that the sinks' earlier output requires. */
    Pipeline adaptToEarlierOutput(Pipeline checked) {
        Job job = checked.job();
        List<Sink> sinks = new ArrayList<>();
        for (Sink sink : job.sinks()) {
            sinks.add(
                    appendsInferredTypes(sink)
                            ? sink.withConversion(sink.writing(
                                    () -> checked.getWriter(sink).planTypeConversion(folders.of(job, sink))))
                            : sink);
        }
        sinks.addAll(new CollectionSinks(declared, folders).findStaleSinks(checked));
        return sinks.equals(job.sinks()) ? checked : checked.withSinks(sinks);
    }

    /** Refuses, before any row is written, what doesn't go with the sink's earlier output or its table. */
    void guard(Pipeline checked, Sink sink) {
        Job job = checked.job();
        if (JobTables.isTable(sink)) {
            tables.requireFit(sink, checked.rowsOf(sink).orElseThrow(), folders.of(job, sink));
            guardEarlierOutput(job, sink, () -> holdsData(sink));
        } else {
            guardEarlierOutput(job, sink, () -> holdsData(sink));
            registration(checked, sink, List.of());
            if (sink.mode().keepsEarlierFiles()) {
                checked.requireFitsBeside(sink, folders.of(job, sink));
            }
        }
    }

    /** Writes every sink aside, and gives each but the {@code publishedSinks} with all that publishing it takes. */
    Map<String, Staged> stage(Pipeline pipeline, Set<String> publishedSinks) {
        Map<String, Staged> written = new LinkedHashMap<>(pipeline.write(sink -> publication.staging(sink.name())));
        written.keySet().removeAll(publishedSinks);
        for (Sink sink : pipeline.job().sinks()) {
            written.computeIfPresent(sink.name(), (name, files) -> acceptStagedFiles(pipeline, sink, files));
        }
        Map<String, Staged> staged = new LinkedHashMap<>(tables.prepare(pipeline, written));
        for (Sink sink : pipeline.job().sinks()) {
            staged.computeIfPresent(
                    sink.name(),
                    (name, files) -> registration(pipeline, sink, files.files().values())
                            .map(files::then)
                            .orElse(files));
        }
        new CollectionSinks(declared, folders).writeMarkers(pipeline);
        return staged;
    }

    /** Applies the guards that depend on the staged rows, and returns the files to publish. */
    private Staged acceptStagedFiles(Pipeline pipeline, Sink sink, Staged files) {
        if (files.rows() == 0) {
            new EmptyOverwriteGuard(declared, sources).requireAllSourceRows(sink, () -> holdsData(sink));
            // A file without rows would only add column types that were inferred from no value.
            return appendsInferredTypes(sink) ? new Staged(files.folder(), Map.of(), 0) : files;
        }
        if (sink.mode() == SinkMode.OVERWRITE_PARTITIONS && !JobTables.isTable(sink)) {
            sink.writing(() -> {
                pipeline.getWriter(sink).requireSamePartitionNames(folders.of(declared, sink), files);
                return sink;
            });
        }
        return files;
    }

    private boolean appendsInferredTypes(Sink sink) {
        Set<String> upstream = declared.upstreamOf(sink.input());
        return sink.mode().keepsEarlierFiles()
                && !JobTables.isTable(sink)
                && declared.sources().stream()
                        .anyMatch(source -> upstream.contains(source.name())
                                && source.schema().isEmpty()
                                && source.format() instanceof JsonFormat);
    }

    private boolean holdsData(Sink sink) {
        return JobTables.isTable(sink) ? tables.hasRows(sink) : publication.hasEarlierOutput(sink.name());
    }

    /** Asked for before the rows are written, to refuse early, and again just before the commit. */
    private Optional<FollowUp> registration(Pipeline pipeline, Sink sink, Collection<String> files) {
        Job job = pipeline.job();
        return Optional.of(sink)
                .filter(CatalogSinks::hasTable)
                .flatMap(pipeline::rowsOf)
                .map(rows -> CatalogSinks.prepare(
                        sink, job.parameters(), folders.of(job, sink).toString(), rows.schema(), files));
    }

    private void guardEarlierOutput(Job job, Sink sink, BooleanSupplier holdsData) {
        increment.ifPresent(news -> news.guardFirstRun(sink, holdsData));
        Position position = sink.path().position();
        String holds = "Sink '" + sink.name() + "' already holds data at "
                + job.parameters().expand(sink.path()).summary();
        if (sink.mode() == SinkMode.ERROR && holdsData.getAsBoolean()) {
            throw new ProblemException(
                    position, holds + ". Set its 'mode' to append or overwrite, or change its path.");
        }
        new EmptyOverwriteGuard(job, sources).requireAnySourceRows(sink, holdsData);
    }
}
