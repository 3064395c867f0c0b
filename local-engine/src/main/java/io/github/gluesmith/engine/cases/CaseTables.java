package io.github.gluesmith.engine.cases;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.engine.cases.rows.InlineRows;
import io.github.gluesmith.engine.offline.LocalTables;
import io.github.gluesmith.engine.offline.OfflineJob;
import io.github.gluesmith.engine.spark.LocalFiles;
import io.github.gluesmith.engine.spark.Scratch;
import io.github.gluesmith.engine.testfile.TestCase;
import io.github.gluesmith.engine.testfile.TestCase.Given;
import io.github.gluesmith.engine.testfile.TestCase.GivenFile;
import io.github.gluesmith.engine.testfile.TestCase.GivenRows;
import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.table.StagedRows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.TableKeys;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The sinks of a case that are tables: the rows that it gives them, and those that they have afterwards. */
final class CaseTables {

    private final CaseOutput output;
    private final Map<String, Dataset<Row>> earlier = new HashMap<>();

    /** Refuses the mistakes in the earlier rows of {@code test}. They have the types of the sink's columns. */
    CaseTables(TestCase test, OfflineJob offline, CaseOutput output) {
        this.output = output;
        Problems problems = new Problems();
        for (Given given : test.given()) {
            sinkOf(given, offline.bound().orElseThrow())
                    .ifPresent(sink -> problems.check(() -> earlier.put(sink.name(), read(given, sink, offline))));
        }
        problems.throwIfErrors();
    }

    /** The sink that is meant by its own name, unless a source has that too, or by its table's. */
    static Optional<Sink> sinkOf(Given given, Job job) {
        String name = given.name().text();
        return LocalTables.sinksOf(job).stream()
                .filter(sink ->
                        job.sources().stream().noneMatch(source -> source.name().equals(name)))
                .filter(sink -> sink.name().equals(name)
                        || TableKeys.nameOf(sink.table().orElseThrow(), job.parameters())
                                .equalsIgnoreCase(name))
                .findFirst();
    }

    /** Writes each table, in a folder that is gone afterwards, and gives the output with the table's rows for its sink. */
    CaseOutput write() {
        List<Sink> sinks = LocalTables.sinksOf(output.pipeline().job());
        if (sinks.isEmpty()) {
            return output;
        }
        try (Scratch scratch = Scratch.create()) {
            return write(sinks, scratch.path());
        }
    }

    private CaseOutput write(List<Sink> sinks, Path folder) {
        Pipeline pipeline = output.pipeline();
        LocalTables tables =
                new LocalTables(pipeline, folder.resolve(pipeline.job().spec().name()));
        Map<String, CaseOutput.Written> written = new HashMap<>(output.sinks());
        for (Sink sink : sinks) {
            SparkSession spark = pipeline.rowsOf(sink).orElseThrow().sparkSession();
            CaseOutput.Written rows = requireNonNull(written.get(sink.name()));
            Staged batch = StagedRows.writer(spark.createDataFrame(rows.rows(), rows.schema()), sink.name())
                    .write(
                            LocalFiles.folder(spark, folder).child("_staged-" + sinks.indexOf(sink)),
                            UnaryOperator.identity());
            Dataset<Row> table = tables.write(sink, Optional.ofNullable(earlier.get(sink.name())), batch);
            written.put(sink.name(), new CaseOutput.Written(table.schema(), table.collectAsList()));
        }
        return new CaseOutput(pipeline, written);
    }

    private Dataset<Row> read(Given given, Sink sink, OfflineJob offline) {
        Position position = given.name().position();
        JobTables.readerOf(output.pipeline().job(), sink).ifPresent(source -> {
            throw new ProblemException(
                    position,
                    "The job reads this table as '" + source.name() + "'. Give its earlier rows under that name.");
        });
        if (earlier.containsKey(sink.name())) {
            throw new ProblemException(position, "The table of '" + sink.name() + "' is given twice. Remove one.");
        }
        Dataset<Row> like = output.pipeline().rowsOf(sink).orElseThrow();
        StructType columns = Columns.relaxed(like.schema());
        Format.Scan scan = SparkMessages.explaining(
                position,
                "Cannot read the table's earlier rows",
                () -> given instanceof GivenFile file
                        ? sink.format()
                                .read(
                                        like.sparkSession(),
                                        offline.list(file.path()),
                                        Optional.of(columns),
                                        sink.options())
                        : InlineRows.scan(like.sparkSession(), (GivenRows) given, columns));
        scan.rejects().flatMap(Rejects::example).ifPresent(bad -> {
            throw new ProblemException(
                    position, "The table cannot hold the row at " + bad.file() + ": " + bad.reason());
        });
        return scan.rows().visible();
    }
}
