package io.github.gluesmith.io.columnar;

import static io.github.gluesmith.rows.spark.Udfs.udf;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.order.FileRanks;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Has Spark read exactly the listed files, with the columns that their folders give. */
final class ColumnarScan {

    /** Spark starts a job to list more paths than this. */
    private static final int FEW = 32;

    private final List<SourceFile> files;
    private final StructType schema;

    /** The keys of the columns that come from folders. */
    private final Set<String> fromFolders;

    /** The folder above the partitions, if they are laid out so that Spark can read them and skip whole folders. */
    private final Optional<Path> base;

    /** Takes all the source's columns, and the keys of those that some file holds. */
    ColumnarScan(SourceFiles source, StructType schema, Set<String> inFiles) {
        this.files = source.files();
        this.schema = schema;
        Set<String> folders = Columns.keys(files.stream()
                .flatMap(file -> file.partitions().keySet().stream())
                .collect(toSet()));
        fromFolders = folders.stream().filter(key -> !inFiles.contains(key)).collect(toSet());
        // A table's files carry their partition's values under hidden names, which no folder has.
        boolean areInPaths = !folders.isEmpty() && folders.stream().noneMatch(key -> key.startsWith(Rows.HIDDEN));
        base = areInPaths && folders.equals(fromFolders) ? commonBase(files) : Optional.empty();
    }

    /** Spark's reader, taking paths literally, and old dates as Spark 4 does where 3.5 would refuse them. */
    static DataFrameReader reader(SparkSession spark, String format) {
        return spark.read()
                .format(format)
                .option("__globPaths__", false)
                .option("datetimeRebaseMode", "CORRECTED")
                .option("int96RebaseMode", "CORRECTED");
    }

    Dataset<Row> load(DataFrameReader reader, Function<Dataset<Row>, Column> position) {
        Dataset<Row> scan = scan(reader);
        List<Column> columns = new ArrayList<>();
        for (StructField field : schema.fields()) {
            columns.add(
                    isFromFolder(field) ? folderValue(scan, field).as(field.name()) : ColumnPath.column(field.name()));
        }
        columns.add(position.apply(scan).as(Rows.POSITION));
        columns.add(byFile(scan, SourceFile::name).as(Rows.FILE));
        return scan.select(columns.toArray(Column[]::new));
    }

    private Dataset<Row> scan(DataFrameReader reader) {
        // Folder values are read as text, or Spark would make 1001 of 01001.
        reader.schema(new StructType(Arrays.stream(schema.fields())
                .filter(field -> base.isPresent() || !isFromFolder(field))
                .map(field -> isFromFolder(field) ? Columns.text(field.name()) : field)
                .toArray(StructField[]::new)));
        base.ifPresentOrElse(
                path -> reader.option("basePath", path.toString()), () -> reader.option("recursiveFileLookup", true));
        List<String> paths = files.stream().map(file -> file.path().toString()).toList();
        if (paths.size() > FEW) {
            Dataset<Row> byFolder = reader.load(files.stream()
                    .map(file -> file.path().getParent().toString())
                    .distinct()
                    .toArray(String[]::new));
            if (FileRanks.paths(byFolder).equals(paths)) {
                return byFolder;
            }
        }
        Dataset<Row> byFile = reader.load(paths.toArray(String[]::new));
        Set<String> seen = Set.copyOf(FileRanks.paths(byFile));
        paths.stream().filter(path -> !seen.contains(path)).findFirst().ifPresent(path -> {
            throw new ProblemException(
                    "Spark will not read " + path + ". Give it a name that starts with no _ or dot.");
        });
        return byFile;
    }

    private boolean isFromFolder(StructField field) {
        return fromFolders.contains(Names.key(field.name()));
    }

    private Column folderValue(Dataset<Row> scan, StructField field) {
        Column text = base.isPresent()
                ? ColumnPath.column(field.name())
                : byFile(
                        scan,
                        file -> Partitions.text(file.partitions(), field.name()).orElse(null));
        DataType type = field.dataType();
        UDF1<@Nullable String, @Nullable Object> typed =
                value -> value == null ? null : TextValues.parse(value, type).orElse(null);
        return type instanceof StringType ? text : udf(typed, type).apply(text);
    }

    private Column byFile(Dataset<Row> scan, Function<SourceFile, @Nullable String> value) {
        @Nullable String[] values = files.stream().map(value).toArray(String[]::new);
        UDF1<Long, @Nullable String> lookUp = rank -> values[rank.intValue()];
        return udf(lookUp, DataTypes.StringType).apply(FileRanks.of(scan));
    }

    /** The one folder from which the same {@code name=value} folders, and no others, lead to every file. */
    private static Optional<Path> commonBase(List<SourceFile> files) {
        Set<List<Object>> layouts = new HashSet<>();
        Path folder = null;
        for (SourceFile file : files) {
            folder = file.path().getParent();
            for (int level = 0; level < file.partitions().size(); level++) {
                if (folder.getName().indexOf('=') <= 0 || folder.getName().endsWith("=")) {
                    return Optional.empty();
                }
                folder = folder.getParent();
            }
            layouts.add(List.of(folder, List.copyOf(file.partitions().keySet())));
        }
        return layouts.size() == 1 ? Optional.ofNullable(folder) : Optional.empty();
    }
}
