package io.github.gluesmith.io.sink;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.EarlierFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.reconcile.RowCounter;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.values.YearRange;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Rows that have been checked to fit a format and its partitioning, ready to be written aside. */
public final class SinkWriter {

    /** Stored input of less than this is not worth a task and a file of its own. */
    private static final long SMALLEST_SHARE_BYTES = 8 << 20;

    /** Opening this many files costs about as much as reading that much. */
    private static final int SMALLEST_SHARE_FILES = 64;

    private final Dataset<Row> rows;
    private final Format format;
    private final Arguments options;
    private final Map<String, String> writerOptions;
    private final StructType inFiles;
    private final List<ColumnPath.Field> partitions;

    private SinkWriter(
            Dataset<Row> rows,
            Format format,
            Arguments options,
            StructType inFiles,
            List<ColumnPath.Field> partitions) {
        this.rows = rows;
        this.format = format;
        this.options = options;
        this.writerOptions = format.writerOptions(inFiles, options);
        this.inFiles = inFiles;
        this.partitions = partitions;
    }

    /**
     * Checks the columns, and reads no row.
     *
     * @param frame the name of the rows, for messages
     */
    public static SinkWriter of(
            Dataset<Row> rows, String frame, Format format, Arguments options, List<ColumnPath> partitionBy) {
        Problems problems = new Problems();
        List<ColumnPath.Field> partitions = partitionBy.stream()
                .flatMap(path -> problems.attempt(() -> partitionColumn(path, rows.schema(), frame)).stream())
                .distinct()
                .toList();
        problems.throwIfErrors();
        Set<String> inFolders =
                partitions.stream().map(field -> field.names().get(0)).collect(toSet());
        StructType inFiles = new StructType(Arrays.stream(rows.schema().fields())
                .filter(field -> !inFolders.contains(field.name()))
                .toArray(StructField[]::new));
        if (inFiles.isEmpty()) {
            throw new ProblemException("Cannot write '" + frame + "': no column is left for the files."
                    + (partitions.isEmpty() ? "" : " Partition by fewer columns."));
        }
        return new SinkWriter(rows, format, options, inFiles, partitions);
    }

    /** Refuses to add files to {@code folder} that could not be read together with those that it holds. */
    public void requireFitsBeside(Folder folder) {
        EarlierFiles.below(folder.hadoop(), folder.path(), format.name())
                .ifPresentOrElse(
                        earlier -> {
                            requireSameFolders(earlier.first());
                            format.requireFitsBeside(rows.sparkSession(), inFiles, earlier);
                        },
                        () -> requireNoOtherFormat(folder));
    }

    private void requireNoOtherFormat(Folder directory) {
        for (String other : new TreeSet<>(Format.all().keySet())) {
            EarlierFiles.below(directory.hadoop(), directory.path(), other).ifPresent(earlier -> {
                throw new ProblemException("The sink's format is " + format.name() + ", but its earlier file "
                        + earlier.first().name() + " is " + other + ", and no reader could read both. Set 'format' to "
                        + other + ", give the sink another path, or replace all earlier output.");
            });
        }
    }

    /** The conversion of inferred column types to those of the files in {@code directory}. */
    public UnaryOperator<Dataset<Row>> planTypeConversion(Folder directory) {
        return EarlierFiles.below(directory.hadoop(), directory.path(), format.name())
                .map(earlier -> format.planTypeConversion(rows.sparkSession(), inFiles, earlier))
                .orElse(UnaryOperator.identity());
    }

    /** Refuses {@code staged} files whose partition exists in {@code directory} under another name. */
    public void requireSamePartitionNames(Folder directory, Staged staged) {
        PartitionDirectories.requireSameSpelling(
                directory, partitions, staged.files().values());
    }

    /**
     * Writes the rows below {@code staging}, which must be new.
     *
     * @param watch is applied to the rows in the tasks that write them, after any shuffle
     */
    public Staged write(Folder staging, UnaryOperator<Dataset<Row>> watch) {
        String committer = KeepInPlaceCommitter.class.getName();
        // Counting comes after any shuffle, where tasks can be repeated, but before a merge, which would copy each row.
        RowCounter counter = new RowCounter(refusingLosses(partitions.isEmpty() ? rows : byFolder()));
        Dataset<Row> toWrite =
                partitions.isEmpty() ? counter.getCountedRows().coalesce(files()) : counter.getCountedRows();
        format.createWriter(watch.apply(toWrite), inFiles)
                .options(writerOptions)
                .option("spark.sql.sources.outputCommitterClass", committer)
                .option("spark.sql.parquet.output.committer.class", committer)
                .partitionBy(folderNames().toArray(String[]::new))
                .save(staging.toString());
        return new StagedFiles(staging).verify(rows.sparkSession(), format, counter.getRowCount());
    }

    /** The rows that {@link #write} would write, if it would. */
    public List<Row> collect() {
        return refusingLosses(rows).collectAsList();
    }

    /** Otherwise every task writes a file into every folder. Unlike repartition, this splits a huge partition. */
    private Dataset<Row> byFolder() {
        return rows.hint(
                "rebalance",
                folderNames().stream().map(UnresolvedAttribute::quoted).toArray());
    }

    private List<String> folderNames() {
        return partitions.stream().map(field -> field.names().get(0)).toList();
    }

    /** In folders of another kind, rows would stay that {@code overwrite_partitions} is meant to replace. */
    private void requireSameFolders(SourceFile earlier) {
        List<String> names = List.copyOf(earlier.partitions().keySet());
        if (!names.equals(folderNames())) {
            throw new ProblemException("The sink is partitioned by " + folderNames() + ", but its earlier file "
                    + earlier.name() + " by " + names
                    + ", and readers would miss or double rows. Set 'partition_by' to "
                    + names + ", or replace all earlier output.");
        }
    }

    /** The most files that are worth writing. A task makes its rows too, so a small output of a large input gets several. */
    private int files() {
        if (Plans.isRepartitioned(rows)) {
            return Integer.MAX_VALUE;
        }
        long byBytes = 1 + Plans.estimatedBytes(rows) / SMALLEST_SHARE_BYTES;
        long byInput = 1
                + Math.max(
                        Plans.estimatedInputBytes(rows) / SMALLEST_SHARE_BYTES,
                        rows.inputFiles().length / SMALLEST_SHARE_FILES);
        long cores = rows.sparkSession().sparkContext().defaultParallelism();
        return (int) Math.min(Integer.MAX_VALUE, Math.max(byBytes, Math.min(byInput, cores)));
    }

    /** Refuses what would read back as another value, such as an empty text, which Spark gives the folder of null. */
    private Dataset<Row> refusingLosses(Dataset<Row> data) {
        Dataset<Row> checked = format.refusingLosses(YearRange.failOnOutOfRangeValues(data), inFiles, options);
        for (ColumnPath.Field field : partitions) {
            if (field.type() instanceof StringType) {
                checked = PartitionDirectories.refuseUnreadableValues(checked, field);
            }
        }
        return checked;
    }

    private static ColumnPath.Field partitionColumn(ColumnPath path, StructType schema, String frame) {
        ColumnPath.Field field = path.resolve(schema, frame);
        DataType type = field.type();
        boolean fitsInAName = type instanceof StringType
                || type instanceof NumericType
                || type instanceof BooleanType
                || type instanceof DateType
                || type instanceof TimestampType
                || type instanceof TimestampNTZType;
        if (field.names().size() > 1 || !fitsInAName) {
            throw new ProblemException(
                    path.position(),
                    "Cannot partition by '" + field + "' (" + type.sql()
                            + "). Name a top-level column that holds text, a number, a boolean or a time.");
        }
        if (field.names().get(0).startsWith(".")) {
            throw new ProblemException(
                    path.position(),
                    "Cannot partition by '" + field
                            + "': readers skip a directory whose name starts with a dot. Rename the column.");
        }
        return field;
    }
}
