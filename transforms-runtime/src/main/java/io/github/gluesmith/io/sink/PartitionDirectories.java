package io.github.gluesmith.io.sink;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;

/** Checks that each partition value has a directory of its own that readers list. */
final class PartitionDirectories {

    private static final int PARALLEL_LISTINGS = 32;
    private static final String MIDNIGHT = " 00%3A00%3A00";

    private PartitionDirectories() {}

    /** {@code rows}, which fail the run at a value of the STRING {@code column} that would not be read back. */
    static Dataset<Row> refuseUnreadableValues(Dataset<Row> rows, ColumnPath.Field column) {
        String subject = "Cannot partition by '" + column + "': it holds ";
        Column value = column.column();
        Dataset<Row> checked = Udfs.refusing(
                rows,
                value.equalTo(""),
                subject
                        + "an empty text, which no folder name can tell from null. Give those rows another value or null, or partition by another column.");
        String remedy = " Give those rows another value, or partition by another column.";
        checked = Udfs.refusing(
                checked,
                value.equalTo(SourceFiles.NULL_PARTITION),
                subject + "'" + SourceFiles.NULL_PARTITION + "', which is the directory name for null." + remedy);
        for (String suffix : SourceFiles.HIDDEN_SUFFIXES) {
            checked = Udfs.refusing(
                    checked,
                    value.endsWith(suffix),
                    subject + "a value that ends in '" + suffix + "', and readers skip a directory with that suffix."
                            + remedy);
        }
        return checked;
    }

    /**
     * Refuses to write a value such as {@code m=1.0} if the sink has it as {@code m=1}, which would not be replaced.
     *
     * @param files the names in {@code sink} of the new files
     */
    static void requireSameSpelling(Folder sink, List<ColumnPath.Field> columns, Collection<String> files) {
        for (int level = 0; level < columns.size(); level++) {
            ColumnPath.Field column = columns.get(level);
            if (column.type() instanceof StringType) {
                continue;
            }
            Map<String, Set<String>> namesByParent = new TreeMap<>();
            for (String file : files) {
                List<String> segments = List.of(file.split("/", -1));
                namesByParent
                        .computeIfAbsent(String.join("/", segments.subList(0, level)), parent -> new HashSet<>())
                        .add(segments.get(level));
            }
            Parallel.map(namesByParent.entrySet(), PARALLEL_LISTINGS, entry -> {
                requireSameSpelling(
                        entry.getKey().isEmpty() ? sink : sink.child(entry.getKey()), column, entry.getValue());
                return entry;
            });
        }
    }

    private static void requireSameSpelling(Folder parent, ColumnPath.Field column, Set<String> newNames) {
        Map<String, String> newNamesByValue = new HashMap<>();
        newNames.forEach(name -> newNamesByValue.put(normalizeValue(name, column.type()), name));
        for (String earlier : parent.names()) {
            String newName = newNamesByValue.get(normalizeValue(earlier, column.type()));
            if (newName != null
                    && earlier.contains("=")
                    && !newNames.contains(earlier)
                    && !parent.child(earlier).dataFiles().isEmpty()) {
                throw new ProblemException(
                        "Partition column '" + column + "' is " + column.type().sql()
                                + " in this run, so the new partition " + Hints.quote(newName) + " would not replace "
                                + parent.child(earlier)
                                + ", which has the same value. Give the column its earlier type in the "
                                + "source's 'schema', or declare the new type there and rewrite the sink once with 'mode: overwrite_all'.");
            }
        }
    }

    private static String normalizeValue(String directoryName, DataType type) {
        String value = directoryName.substring(directoryName.indexOf('=') + 1);
        if (type instanceof NumericType) {
            try {
                return new BigDecimal(value).stripTrailingZeros().toString();
            } catch (NumberFormatException nullOrNotFinite) {
                return value;
            }
        }
        return value.replace(MIDNIGHT, "").toLowerCase(Locale.ROOT);
    }
}
