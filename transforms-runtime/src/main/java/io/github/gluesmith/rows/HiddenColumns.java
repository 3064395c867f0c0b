package io.github.gluesmith.rows;

import io.github.gluesmith.rows.spark.Plans;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Hides the hidden columns again after a change that treated every column alike, such as a rename. */
final class HiddenColumns {

    private HiddenColumns() {}

    /** {@code changed}, where a renamed hidden column of {@code input} has its name back and a rewritten one is dropped. */
    static Dataset<Row> restore(Dataset<Row> input, Dataset<Row> changed) {
        List<String> inputNames = List.of(input.columns());
        Dataset<Row> result = changed;
        for (String hidden : List.of(Rows.POSITION, Rows.FILE)) {
            if (inputNames.contains(hidden) && !List.of(result.columns()).contains(hidden)) {
                result = restore(input, result, hidden);
            }
        }
        return result;
    }

    private static Dataset<Row> restore(Dataset<Row> input, Dataset<Row> changed, String hidden) {
        List<String> inputNames = List.of(input.columns());
        int inputIndex = inputNames.indexOf(hidden);
        String[] names = changed.columns();
        for (int index = 0; index < names.length; index++) {
            boolean hasDerivedName =
                    normalize(names[index]).contains(normalize(hidden)) && !inputNames.contains(names[index]);
            boolean hasSameIndex = names.length == inputNames.size() && index == inputIndex;
            if ((hasDerivedName || hasSameIndex) && Plans.isAliasOf(changed, index, input, inputIndex)) {
                // Dataset.columns() may return the schema's own array.
                String[] restored = names.clone();
                restored[index] = hidden;
                return changed.toDF(restored);
            } else if (hasDerivedName) {
                return changed.drop(names[index]);
            }
        }
        return changed;
    }

    private static String normalize(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
