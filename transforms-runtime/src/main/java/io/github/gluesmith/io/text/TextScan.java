package io.github.gluesmith.io.text;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.text.Layout.Wanted;
import io.github.gluesmith.io.text.TaskReader.Report;
import io.github.gluesmith.io.text.TaskReader.Request;
import io.github.gluesmith.io.text.TextSource.Access;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.reconcile.RecordCounts;
import io.github.gluesmith.rows.values.SpellingObserver;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;

/** The good and the bad records of a source. Every pass counts them as it goes, so counting takes no pass of its own. */
final class TextScan {

    private final TextSource source;
    private final StructType schema;

    /** By split, so that one which is read again counts once. */
    private final SortedMap<Integer, Report> reports = new TreeMap<>();

    private final CollectionAccumulator<Report> reported;
    private final SpellingObserver spellingObserver;
    private final SparkSession spark;

    TextScan(SparkSession spark, TextSource source, StructType schema) {
        this.spark = spark;
        this.source = source;
        this.schema = schema;
        this.spellingObserver = new SpellingObserver(spark);
        this.reported = spark.sparkContext().collectionAccumulator();
    }

    Format.Scan open() {
        StructType columns = Columns.relaxed(schema)
                .add(Rows.POSITION, DataTypes.LongType, false)
                .add(Rows.FILE, DataTypes.StringType, false);
        Rejects rejects = new Rejects() {
            @Override
            public Dataset<Row> records() {
                return load(Rejects.SCHEMA, true);
            }

            @Override
            public Tally tally() {
                return knownTally().orElseGet(TextScan.this::count);
            }

            @Override
            public Optional<String> findConflict() {
                return spellingObserver.findConflict();
            }

            @Override
            public Optional<Example> example() {
                return tally().errors() == 0 ? Optional.empty() : firstExample();
            }
        };
        return new Format.Scan(
                new Rows(load(columns, false), Rows.Order.NUMBERED),
                Optional.of(rejects),
                Optional.of(() -> getRecordCounts(rejects.tally())));
    }

    private synchronized RecordCounts getRecordCounts(Rejects.Tally tally) {
        return new RecordCounts(
                tally.rows() - tally.errors(),
                tally.errors(),
                reports.values().stream().mapToLong(Report::skippedLines).sum());
    }

    private Dataset<Row> load(StructType columns, boolean rejects) {
        return new TextConnector(
                        source, columns, output -> new Readers(source.access(), request(output, rejects), reported))
                .load(spark);
    }

    /** Until the source is known to be clean, every column that can be wrong is read, whether or not it is output. */
    private Request request(StructType output, boolean rejects) {
        boolean clean = knownTally().filter(tally -> tally.errors() == 0).isPresent();
        Set<String> used = rejects ? Set.of() : Set.of(output.fieldNames());
        BitSet columns = new BitSet();
        StructField[] fields = schema.fields();
        for (int i = 0; i < fields.length; i++) {
            boolean canBeWrong = !fields[i].nullable() || !(fields[i].dataType() instanceof StringType);
            columns.set(i, used.contains(fields[i].name()) || (canBeWrong && !clean));
        }
        BitSet required = new BitSet();
        columns.stream().filter(i -> !fields[i].nullable()).forEach(required::set);
        return new Request(
                new Wanted(Columns.relaxed(schema), columns, spellingObserver),
                required,
                List.of(output.fieldNames()),
                rejects);
    }

    private Rejects.Tally count() {
        Request request = request(new StructType(), false);
        source.run((task, files) -> TaskReader.count(task, files, request)).forEach(this::note);
        return knownTally().orElseThrow();
    }

    private synchronized void note(List<Report> more) {
        more.forEach(report -> reports.put(report.split(), report));
    }

    private synchronized Optional<Rejects.Tally> knownTally() {
        note(reported.value());
        if (reports.size() < source.splits()) {
            return Optional.empty();
        }
        return Optional.of(new Rejects.Tally(
                reports.values().stream().mapToLong(Report::rows).sum(),
                reports.values().stream().mapToLong(Report::errors).sum()));
    }

    private synchronized Optional<Rejects.Example> firstExample() {
        return reports.values().stream()
                .flatMap(report -> Stream.ofNullable(report.example()))
                .findFirst();
    }

    private record Readers(Access access, Request request, CollectionAccumulator<Report> reported)
            implements PartitionReaderFactory {

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition task) {
            return new TaskReader((SplitGroup) task, access.files(), request, reported::add);
        }
    }
}
