package io.github.gluesmith.io.columnar;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Refuses the column names that Spark's Parquet and ORC code, or Gluesmith itself, would change or drop. */
final class ColumnNames {

    private static final String VARIABLE_PREFIX = "${";

    private ColumnNames() {}

    static boolean containsVariable(String text) {
        return text.contains(VARIABLE_PREFIX);
    }

    /**
     * Spark passes a schema to its readers and writers in Hadoop's {@code Configuration}, which replaces variables in
     * it with environment variables and system properties.
     */
    static void requireNoVariables(StructType schema, String subject, String remedy) {
        Types.parts(schema)
                .filter(StructType.class::isInstance)
                .flatMap(type -> Arrays.stream(((StructType) type).fields()))
                .filter(field -> containsVariable(field.name())
                        || containsVariable(field.metadata().json()))
                .findFirst()
                .ifPresent(field -> {
                    throw new ProblemException(subject + ": the "
                            + (containsVariable(field.name()) ? "name" : "comment or metadata") + " of column "
                            + Hints.quote(field.name()) + " contains '" + VARIABLE_PREFIX
                            + "', which Hadoop would expand as a variable. " + remedy);
                });
    }

    /** Refuses a file if the {@code selected} columns, which are read from it, cannot all keep their names. */
    static void requireReadable(StructType selected, SourceFile file, StructType stored) {
        String subject = "Cannot read " + file.name();
        String remedy = "Rename the column in the file, or give the source a 'schema' that omits it.";
        Set<String> storedKeys = Columns.keys(List.of(stored.fieldNames()));
        StructField[] fields = Arrays.stream(selected.fields())
                .filter(field -> storedKeys.contains(Names.key(field.name())))
                .toArray(StructField[]::new);
        requireNoVariables(new StructType(fields), subject, remedy);
        Map<String, String> namesByKey = new HashMap<>();
        for (StructField field : fields) {
            String name = field.name();
            if (Names.key(name).startsWith(Rows.HIDDEN)) {
                throw new ProblemException(subject + ": column " + Hints.quote(name) + " has the reserved prefix '"
                        + Rows.HIDDEN + "'. " + remedy);
            }
            String other = namesByKey.put(Names.key(name), name);
            if (other != null) {
                // Spark's readers cannot select one of two names that differ only in case.
                throw new ProblemException(subject + ": the names of columns " + Hints.quote(other) + " and "
                        + Hints.quote(name) + " differ only in case, padding or Unicode normalization. "
                        + (other.equalsIgnoreCase(name)
                                ? "Rename one in the file, or give the source a 'schema' that omits both."
                                : "Rename one in the file, or give the source a 'schema' that omits one."));
            }
        }
    }
}
