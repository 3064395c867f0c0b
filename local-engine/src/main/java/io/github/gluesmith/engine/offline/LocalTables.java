package io.github.gluesmith.engine.offline;

import io.github.gluesmith.engine.spark.LocalFiles;
import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.table.OpenTable;
import io.github.gluesmith.io.table.StagedRows;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.TableName;
import io.github.gluesmith.transform.DynamicFrame;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Real tables on the local disk for the sinks that are tables. They are audited and changed as in a real run, but each
 * is named after its sink, so no catalog and no parameter is needed.
 */
public final class LocalTables {

    private final Pipeline pipeline;
    private final Path folder;

    /** Keeps each table of a built {@code pipeline} in {@code folder}, under its sink's name. It must not be there yet. */
    public LocalTables(Pipeline pipeline, Path folder) {
        this.pipeline = pipeline;
        this.folder = folder;
    }

    /** The sinks of {@code job} that are tables. */
    public static List<Sink> sinksOf(Job job) {
        return job.sinks().stream().filter(JobTables::isTable).toList();
    }

    /**
     * Makes the table of {@code sink} and writes the {@code batch} of its rows to it.
     *
     * @param given the table's earlier rows. Without them it has those of a source that reads it, or none
     * @return the table's rows afterwards
     */
    public Dataset<Row> write(Sink sink, Optional<Dataset<Row>> given, Staged batch) {
        TableWrite write =
                JobTables.write(pipeline.job(), sink, pipeline.rowsOf(sink).orElseThrow());
        return SparkMessages.explaining(sink.position(), "Cannot write sink '" + sink.name() + "'", () -> {
            given.or(() -> rowsOfReader(sink))
                    .filter(earlier -> !earlier.isEmpty())
                    .ifPresent(
                            earlier -> fill(sink, write, earlier, batch.folder().child("earlier")));
            publish(sink, write, batch);
            return open(sink, write).rows(Optional.empty());
        });
    }

    private Optional<Dataset<Row>> rowsOfReader(Sink sink) {
        return JobTables.readerOf(pipeline.job(), sink)
                .flatMap(source -> pipeline.frames().result(source.name()))
                .map(frame -> ((DynamicFrame) frame).rows().visible());
    }

    private void fill(Sink sink, TableWrite write, Dataset<Row> earlier, Folder staging) {
        if (sink.mode() == SinkMode.ERROR) {
            throw new ProblemException(
                    "Sink '" + sink.name() + "' already holds data. Give it a 'merge', or another 'mode' than error.");
        }
        // A source may declare only some of the table's columns.
        StructType columns = Columns.relaxed(Columns.distinct(Stream.of(earlier, write.rows())
                .flatMap(rows -> Stream.of(rows.schema().fields()))));
        Dataset<Row> rows = earlier.to(columns);
        Arguments defaults =
                Arguments.bind(sink.name(), sink.format().writeOptions(), Node.Mapping.empty(sink.position()));
        publish(
                sink,
                new TableWrite(
                        sink.name(), rows, write.frame(), SinkMode.APPEND, sink.partitionBy(), defaults, Map.of()),
                StagedRows.writer(rows, write.frame()).write(staging, UnaryOperator.identity()));
    }

    private void publish(Sink sink, TableWrite write, Staged batch) {
        OpenTable table = open(sink, write);
        Folder location = LocalFiles.folder(write.rows().sparkSession(), folder).child(sink.name());
        table.requireFit(write, location);
        table.publish(table.prepare(write, batch, location), UUID.randomUUID().toString(), location);
    }

    private OpenTable open(Sink sink, TableWrite write) {
        SparkSession spark = write.rows().sparkSession();
        TableName name = new TableName(folder.getFileName().toString(), sink.name());
        return ((TableFormat) sink.format()).openIn(LocalFiles.folder(spark, folder.resolveSibling("")), spark, name);
    }
}
