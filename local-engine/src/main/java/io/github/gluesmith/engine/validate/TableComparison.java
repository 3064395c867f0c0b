package io.github.gluesmith.engine.validate;

import io.github.gluesmith.engine.offline.OfflineJob;
import io.github.gluesmith.engine.protocol.RealTables;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.SinkPaths;
import io.github.gluesmith.run.catalog.CatalogSinks;
import io.github.gluesmith.run.catalog.CatalogSources;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.SharedRows;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.CatalogTable;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Checks a job over its tables' real columns, so that only a difference which would fail a run is an error. */
public final class TableComparison {

    private final OfflineJob offline;
    private final RealTables real;
    private final Problems problems;

    /** The sources whose columns on Glue are known, and those whose sample could be opened. */
    private final Set<String> known = new HashSet<>();

    private final Set<String> sampled = new HashSet<>();

    private TableComparison(OfflineJob offline, RealTables real) {
        this.offline = offline;
        this.real = real;
        this.problems = offline.problems();
    }

    public static Reply.Checked run(Supplier<SparkSession> spark, Request.Compare request) {
        OfflineJob offline = OfflineJob.bind(spark, request.baseDirectory(), request.job(), request.parameters());
        TableComparison comparison = new TableComparison(offline, request.tables());
        offline.bound().ifPresent(job -> comparison.check(job, request.parameters(), Path.of(request.baseDirectory())));
        return new Reply.Checked(offline.problems().all(), List.of());
    }

    /** {@code deployed} are the parameters that a run is sure to have, and none that only stands in offline. */
    private void check(Job bound, Map<String, String> deployed, Path baseDirectory) {
        Sources sources = offline.newSources();
        Job job = bound.withSources(bound.sources().stream()
                .map(source -> open(source, bound.parameters(), baseDirectory, sources))
                .toList());
        // Validation has given the warnings.
        Problems ofPipeline = new Problems();
        SinkPaths.check(job, UnaryOperator.identity(), ofPipeline);
        try (SharedRows shared = offline.sharedRows()) {
            Pipeline checked = Pipeline.check(job, sources, ofPipeline)
                    .checkOnRows(shared, source -> sampled.contains(source.name()), ofPipeline);
            ofPipeline.all().stream().filter(Problem::stopsTheJob).forEach(problems::add);
            ParameterValues values = ParameterValues.of(job.spec(), deployed, new Problems());
            for (Sink sink : job.sinks()) {
                CatalogTable table = real.sinks().get(sink.name());
                if (table != null) {
                    problems.check(() -> compare(checked, sink, table, values));
                }
            }
        }
    }

    private Source open(Source source, ParameterValues parameters, Path baseDirectory, Sources sources) {
        CatalogTable table = real.sources().get(source.name());
        if (table == null) {
            // A bundle that is promoted may come without the samples.
            Source typed = new Problems()
                    .attempt(() -> CatalogSources.offline(source, parameters, baseDirectory))
                    .orElse(source);
            openSample(typed, parameters, sources);
            return typed;
        }
        return problems.attempt(() -> {
                    Source typed = CatalogSources.typed(source, parameters, Optional.of(table.schema()));
                    sources.open(typed, new SourceFiles(List.of()), source.where());
                    known.add(source.name());
                    return CatalogSources.isTable(source) ? CatalogSources.at(typed, table.location()) : typed;
                })
                .orElse(source);
    }

    private void openSample(Source source, ParameterValues parameters, Sources sources) {
        source.sample()
                .ifPresent(typed -> new Problems().check(() -> {
                    Scalar sample = parameters.expand(typed);
                    sources.open(source, offline.list(sample), sample);
                    sampled.add(source.name());
                }));
        if (source.schema().isPresent() && !sampled.contains(source.name())) {
            problems.check(() -> sources.open(source, new SourceFiles(List.of()), source.where()));
        }
        if (source.schema().isPresent() && source.table().isEmpty()) {
            known.add(source.name());
        }
    }

    private void compare(Pipeline checked, Sink sink, CatalogTable table, ParameterValues deployed) {
        Optional<String> location = Optional.of(sink.path())
                .filter(path -> deployed.missingFrom(path).isEmpty())
                .map(path -> new org.apache.hadoop.fs.Path(deployed.expand(path).text()).toString());
        CatalogSinks.compare(sink, location, Optional.empty(), table);

        Optional<StructType> columns = checked.rowsOf(sink).map(Dataset::schema);
        Set<String> upstream = checked.job().upstreamOf(sink.input());
        if (columns.isEmpty()) {
            if (!problems.hasErrors()) {
                problems.warn(
                        sink.position(),
                        "Cannot compare the columns of sink '" + sink.name() + "' with table " + table.name()
                                + ", as only a run can tell them. It will refuse any that break the table.");
            }
        } else if (checked.job().sources().stream()
                .map(Source::name)
                .filter(upstream::contains)
                .allMatch(known::contains)) {
            CatalogSinks.compare(sink, location, columns, table);
        } else {
            Problems bySamples = new Problems();
            bySamples.check(() -> CatalogSinks.compare(sink, location, columns, table));
            bySamples
                    .all()
                    .forEach(problem -> problems.warn(
                            problem.position(),
                            "If the real files are like the samples, the run will fail. " + problem.message()));
        }
    }
}
