package io.github.gluesmith.io.files;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that {@code name=value} folders give. A file's own column of the same name comes before its folder. */
public final class Partitions {

    private Partitions() {}

    /** {@code schema}, and then a string column for each folder name that it lacks. */
    public static StructType addTo(StructType schema, SourceFiles files) {
        return Columns.distinct(Stream.concat(
                Arrays.stream(schema.fields()),
                files.files().stream()
                        .flatMap(file -> file.partitions().keySet().stream())
                        .distinct()
                        .map(Columns::text)));
    }

    /** The text of a file's folder for {@code column}, unless it has none or that stands for null. */
    public static Optional<String> text(Map<String, String> folders, String column) {
        return folders.entrySet().stream()
                .filter(folder -> Names.key(folder.getKey()).equals(Names.key(column)))
                .map(Map.Entry::getValue)
                .filter(text -> !text.isEmpty())
                .findFirst();
    }

    /** Refuses a folder whose value is not of the type that {@code declared} gives it. */
    public static void requireTypes(StructType declared, SourceFiles files) {
        for (StructField column : Columns.relaxed(declared).fields()) {
            for (SourceFile file : files.files()) {
                Optional<String> text = text(file.partitions(), column.name());
                if (text.isPresent()
                        && TextValues.parse(text.get(), column.dataType()).isEmpty()) {
                    throw new ProblemException("Cannot read the folder value " + Hints.quote(text.get()) + " of "
                            + file.name() + " as " + column.dataType().sql() + ". Rename the folder, or make column '"
                            + column.name() + "' a STRING in 'schema'.");
                }
            }
        }
    }
}
