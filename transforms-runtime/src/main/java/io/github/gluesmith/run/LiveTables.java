package io.github.gluesmith.run;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.table.OpenTable;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.SinkPaths;
import io.github.gluesmith.run.bind.TableKeys;
import io.github.gluesmith.run.catalog.CatalogSources;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.table.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The tables that a real run reads and writes. Each is opened once, so all see one version. */
final class LiveTables {
    private final SparkSession spark;
    private final Job job;
    private final UnaryOperator<Path> qualify;
    private final Map<TableName, OpenTable> opened = new HashMap<>();
    private final Map<String, Folder> sinkLocations = new HashMap<>();

    /** Takes {@code qualify} as {@link SinkPaths#check} does. */
    LiveTables(SparkSession spark, Job job, UnaryOperator<Path> qualify) {
        this.spark = spark;
        this.job = job;
        this.qualify = qualify;
    }

    /** Opens a source that is a table. One that this job will make has no rows yet. */
    void open(Source source, Sources sources, WorkDigest work) {

        sources.open(source, source.reading(() -> {
            OpenTable table = table((TableFormat) source.format(), source.where());
            boolean isOwn = job.sinks().stream().anyMatch(sink -> JobTables.areOneTable(job, source, sink));
            // A rerun finds its own table changed by the very work that it repeats.
            if (!isOwn) {
                work.addInput(source, table.version());
            }
            table.location().ifPresent(location -> requireNoSinkIn(location, source));
            Dataset<Row> rows = table.location().isPresent()
                    ? table.rows(source.schema())
                    : spark.createDataFrame(
                            List.of(), source.schema().filter(any -> isOwn).orElseThrow(() -> missing(source, isOwn)));
            return new Format.Scan(new Rows(rows, Rows.Order.NONE), Optional.empty());
        }));
    }

    /** Refuses a sink whose table can't take {@code rows}, or isn't at {@code location}. No row is read. */
    void requireFit(Sink sink, Dataset<Row> rows, Folder location) {
        sinkLocations.put(sink.name(), location);
        with(sink, table -> {
            table.requireFit(JobTables.write(job, sink, rows), location);
            return table;
        });
    }

    boolean hasRows(Sink sink) {
        return with(
                sink,
                table -> table.location().isPresent()
                        && !table.rows(Optional.empty()).isEmpty());
    }

    /** Audits what {@code pipeline} has staged for each table, and gives a follow-up in place of those files. */
    Map<String, Staged> prepare(Pipeline pipeline, Map<String, Staged> staged) {
        Map<String, Staged> prepared = new LinkedHashMap<>(staged);
        pipeline.job().sinks().stream()
                .filter(sink -> JobTables.isTable(sink) && staged.containsKey(sink.name()))
                .forEach(sink -> {
                    Staged batch = requireNonNull(staged.get(sink.name()));
                    TableWrite write =
                            JobTables.write(job, sink, pipeline.rowsOf(sink).orElseThrow());
                    Folder location = requireNonNull(sinkLocations.get(sink.name()));
                    FollowUp change = with(sink, table -> table.prepare(write, batch, location));
                    prepared.put(sink.name(), new Staged(batch.folder(), Map.of(), batch.rows()).then(change));
                });
        return prepared;
    }

    /** Undoes {@link #prepare} for a run that will never commit. Errors are added to its {@code failure} as suppressed. */
    void abortWrites(RuntimeException failure) {
        for (OpenTable table : opened.values()) {
            try {
                table.abortWrite();
            } catch (RuntimeException e) {
                failure.addSuppressed(e);
            }
        }
    }

    private void requireNoSinkIn(String location, Source source) {
        List<Sink> others = job.sinks().stream()
                .filter(sink -> !JobTables.areOneTable(job, source, sink))
                .toList();
        Problems problems = new Problems();
        SinkPaths.check(
                job.withSources(List.of(CatalogSources.at(source, location))).withSinks(others), qualify, problems);
        problems.throwIfErrors();
    }

    private <T> T with(Sink sink, Function<OpenTable, T> work) {
        Scalar name = sink.table().orElseThrow();
        return sink.writing(name.position(), () -> work.apply(table((TableFormat) sink.format(), name)));
    }

    private OpenTable table(TableFormat format, Scalar table) {
        return opened.computeIfAbsent(
                TableName.parse(job.parameters().expand(table)), name -> format.open(spark, name));
    }

    private ProblemException missing(Source source, boolean isOwn) {
        return new ProblemException("Cannot find the table " + TableKeys.nameOf(source.where(), job.parameters()) + ". "
                + (isOwn
                        ? "Give source '" + source.name() + "' a 'schema', so that it is empty until this job makes it."
                        : "Check its name, and the region and account of the catalog."));
    }
}
