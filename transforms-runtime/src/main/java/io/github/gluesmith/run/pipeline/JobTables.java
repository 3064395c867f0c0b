package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.io.sink.SinkWriter;
import io.github.gluesmith.io.table.StagedRows;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.TableKeys;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What a job alone tells of its sources and sinks that have a {@link TableFormat}. */
public final class JobTables {
    private JobTables() {}

    public static boolean isTable(Source source) {
        return source.format() instanceof TableFormat;
    }

    public static boolean isTable(Sink sink) {
        return sink.format() instanceof TableFormat;
    }

    /** A source that reads the table which {@code sink} writes. */
    public static Optional<Source> readerOf(Job job, Sink sink) {
        return job.sources().stream()
                .filter(source -> areOneTable(job, source, sink))
                .findFirst();
    }

    /** What {@code sink} asks of its table. */
    public static TableWrite write(Job job, Sink sink, Dataset<Row> rows) {
        return new TableWrite(
                sink.name(),
                rows,
                sink.input().toString(),
                sink.mode(),
                sink.partitionBy(),
                sink.options(),
                job.parameters().forSql());
    }

    /** Checks the columns of a sink that is a table, and gives what stages its rows. */
    static SinkWriter writer(Job job, Sink sink, Dataset<Row> rows) {
        ((TableFormat) sink.format()).check(write(job, sink, rows));
        return StagedRows.writer(rows, sink.input().toString());
    }

    /** Whether {@code source} reads the table that {@code sink} writes. */
    public static boolean areOneTable(Job job, Source source, Sink sink) {
        return isTable(source)
                && isTable(sink)
                && TableKeys.nameOf(source.where(), job.parameters())
                        .equals(TableKeys.nameOf(sink.table().orElseThrow(), job.parameters()));
    }
}
