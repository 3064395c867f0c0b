package io.github.gluesmith.extension.iceberg;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.expr;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Merges rows into a table. They have its columns and {@link Merge#DELETES}, and there is one for each key. */
final class MergeInto {

    private static final String DELETES = "s." + Merge.DELETES;

    private final SparkSession spark;
    private final Table table;
    private final Merge.Columns by;
    private final Dataset<Row> rows;

    MergeInto(Table table, Merge.Columns by, Dataset<Row> rows) {
        this.spark = rows.sparkSession();
        this.table = table;
        this.by = by;
        this.rows = rows;
    }

    /** Refuses to guess the age of a row that somebody wrote with no {@code latest_by}. Iceberg's statistics tell quickly. */
    void requireVersionsInTable(TableName name) {
        if (by.latestBy().isEmpty()
                || by.all().anyMatch(column -> table.schema().caseInsensitiveFindField(column) == null)) {
            return;
        }
        Dataset<Row> undated = spark.table(SparkNames.of(spark, Operations.of(table)))
                .as("t")
                .filter(each(by.latestBy(), "t.%s IS NULL", " OR "));
        List<String> keys = undated.isEmpty()
                ? List.of()
                : LatestRows.keysOf(undated.join(rows.as("s"), expr(sameKey()), "left_semi"), by);
        if (!keys.isEmpty()) {
            throw new ProblemException("Cannot tell whether the rows in " + name + " with keys such as "
                    + String.join(", ", keys) + " are older than this run's, as they have no "
                    + Hints.list(by.latestBy()) + ". No sink was changed. Give them a value in the table.");
        }
    }

    /**
     * Changes the rows in one commit.
     *
     * @param target the table's name for that commit
     * @param given the columns that the sink has. A row that is updated keeps the other columns and struct fields
     * @param tombstoneTable Spark's name for the keys that earlier runs deleted
     */
    void run(String target, StructType given, Optional<String> tombstoneTable) {
        String view = Rows.HIDDEN + UUID.randomUUID().toString().replace("-", "");
        String source =
                tombstoneTable.map(name -> excludeDeletedKeys(view, name)).orElse(view);
        rows.createOrReplaceTempView(view);
        List<String> all = List.of(rows.drop(Merge.DELETES).columns());
        String notOlder = by.latestBy().isEmpty() ? "true" : version("s") + " >= " + version("t");
        try {
            spark.sql(String.join(
                    "\n",
                    "MERGE INTO " + target + " t USING " + source + " s ON " + sameKey(),
                    "WHEN MATCHED AND " + DELETES + " AND " + notOlder + " THEN DELETE",
                    "WHEN MATCHED AND NOT " + DELETES + " AND " + notOlder + " THEN UPDATE SET "
                            + buildAssignments(given),
                    "WHEN NOT MATCHED AND NOT " + DELETES + " THEN INSERT (" + each(all, "%s", ", ") + ") VALUES ("
                            + each(all, "s.%s", ", ") + ")"));
        } finally {
            spark.catalog().dropTempView(view);
        }
    }

    /** The join is in the statement, as Spark 4.1 can't merge from a view of a table. */
    private String excludeDeletedKeys(String view, String tombstoneTable) {
        String isStale = "NOT " + DELETES + " AND " + sameKey() + " AND " + version("s") + " <= " + version("t");
        return "(SELECT s.* FROM " + view + " s LEFT ANTI JOIN " + tombstoneTable + " t ON " + isStale + ")";
    }

    private String buildAssignments(StructType given) {
        return Stream.of(rows.schema().fields())
                .filter(column -> Columns.find(given, column.name()).isPresent())
                .map(column -> "t." + ColumnPath.quoted(column.name()) + " = " + buildUpdatedValue("", column, given))
                .collect(joining(", "));
    }

    /** The SQL for the table's {@code field} after an update. {@code given} is the sink's type at {@code parentPath}. */
    private static String buildUpdatedValue(String parentPath, StructField field, StructType given) {
        String path = parentPath + "." + ColumnPath.quoted(field.name());
        Optional<StructField> givenField = Columns.find(given, field.name());
        if (givenField.isEmpty()) {
            return "t" + path;
        }
        if (field.dataType() instanceof StructType struct
                && givenField.get().dataType() instanceof StructType givenStruct) {
            return Stream.of(struct.fields())
                    .map(inner ->
                            buildUpdatedValue(path, inner, givenStruct) + " AS " + ColumnPath.quoted(inner.name()))
                    .collect(joining(", ", "IF(s" + path + " IS NULL, NULL, struct(", "))"));
        }
        return "s" + path;
    }

    private String sameKey() {
        return each(by.keys(), "t.%1$s = s.%1$s", " AND ");
    }

    private String version(String side) {
        return "(" + each(by.latestBy(), side + ".%s", ", ") + ")";
    }

    private static String each(List<String> columns, String pattern, String between) {
        return columns.stream()
                .map(column -> pattern.formatted(ColumnPath.quoted(column)))
                .collect(joining(between));
    }
}
