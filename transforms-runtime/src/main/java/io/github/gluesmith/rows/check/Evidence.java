package io.github.gluesmith.rows.check;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.values.ExactOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/**
 * A line of text for each suspect of each check: the check's number, the values that it names and perhaps the row, with
 * tabs between them. Both are JSON, which holds no tab or line break, and is equal exactly where the typed values are.
 */
final class Evidence {

    private static final int MOST_EXAMPLES = 5;
    private static final int LONGEST_VALUES = 100;
    private static final int LONGEST_ROW = 400;

    /** The commonest offending values with their counts, and some rows that have them. */
    record Examples(List<String> values, List<String> rows) {}

    /** A row for each check and value that offends. */
    private final Optional<Dataset<Row>> groups;

    private final Map<Integer, Long> offenders = new HashMap<>();
    private final boolean hasRows;

    /** Counts the offenders in {@code lines}. For the checks {@code inPairs}, a value that is there once is none. */
    Evidence(Optional<Dataset<Row>> lines, Set<Integer> inPairs, SinkChecks.Detail detail) {
        this.hasRows = detail == SinkChecks.Detail.ROWS;
        this.groups = lines.map(all -> group(all.toDF("line"), inPairs));
        groups.ifPresent(all -> all.groupBy("check")
                .agg(sum("rows"))
                .collectAsList()
                .forEach(check -> offenders.put(check.getInt(0), check.getLong(1))));
    }

    static Column line(int check, List<ColumnPath.Field> values, List<ColumnPath.Field> row) {
        return concat(lit(check + "\t"), json(values), lit("\t"), json(row));
    }

    long offenders(int check) {
        return offenders.getOrDefault(check, 0L);
    }

    Examples examples(int check, boolean withValues) {
        if (offenders(check) == 0 || !(withValues || hasRows)) {
            return new Examples(List.of(), List.of());
        }
        List<Row> commonest = groups.orElseThrow()
                .filter(col("check").equalTo(check))
                .orderBy(col("rows").desc(), col("values"))
                .withColumn("values", cut(col("values"), LONGEST_VALUES))
                .takeAsList(MOST_EXAMPLES);
        return new Examples(
                commonest.stream()
                        .filter(group -> withValues)
                        .map(group -> group.getAs("values") + " (" + Rule.rows(group.getAs("rows")) + ")")
                        .toList(),
                commonest.stream()
                        .filter(group -> hasRows)
                        .flatMap(group -> Stream.<String>of(group.getAs("first"), group.getAs("last")))
                        .distinct()
                        .limit(MOST_EXAMPLES)
                        .toList());
    }

    private Dataset<Row> group(Dataset<Row> lines, Set<Integer> inPairs) {
        Column parts = split(col("line"), "\t", 3);
        Column row = cut(parts.getItem(2), LONGEST_ROW);
        // Without these, Spark can group by hashing, and need not sort.
        Column[] someRows = hasRows ? new Column[] {min(row).as("first"), max(row).as("last")} : new Column[0];
        return lines.filter(col("line").isNotNull())
                .groupBy(
                        parts.getItem(0).cast(DataTypes.IntegerType).as("check"),
                        parts.getItem(1).as("values"))
                .agg(count(lit(1)).as("rows"), someRows)
                .filter(col("rows").gt(1).or(not(col("check").isin(inPairs.toArray()))));
    }

    private static Column json(List<ColumnPath.Field> fields) {
        Column[] named = fields.stream()
                .map(field -> withoutNegativeZero(field).as(field.toString()))
                .toArray(Column[]::new);
        return fields.isEmpty() ? lit("") : to_json(struct(named), ExactOptions.JSON);
    }

    /** -0.0 equals 0.0, but is written otherwise. */
    private static Column withoutNegativeZero(ColumnPath.Field field) {
        boolean floats = field.type() instanceof DoubleType || field.type() instanceof FloatType;
        return floats ? field.column().plus(lit(0).cast(field.type())) : field.column();
    }

    private static Column cut(Column text, int longest) {
        return when(length(text).gt(longest), concat(substring(text, 1, longest), lit("...")))
                .otherwise(text);
    }
}
