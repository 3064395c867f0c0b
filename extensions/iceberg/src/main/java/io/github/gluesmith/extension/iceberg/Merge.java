package io.github.gluesmith.extension.iceberg;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * A sink's {@code merge}.
 *
 * @param latestBy the columns that tell which of two rows with one key is newer, the first deciding first
 */
record Merge(List<ColumnPath> keys, List<ColumnPath> latestBy, Optional<SqlText> deleteWhen) {

    /** The hidden column that says whether a row deletes its key. */
    static final String DELETES = Rows.HIDDEN + "deletes";

    private static final Argument<List<ColumnPath>> KEYS = Argument.required(
            "keys",
            ColumnPath.AT_LEAST_ONE,
            "The column, or list of them, that tells which row of the table is meant.");
    private static final Argument<List<ColumnPath>> LATEST_BY = Argument.optional(
            "latest_by",
            ColumnPath.AT_LEAST_ONE,
            "The number or time, or list of them, that is greater in the newer of two rows.");
    private static final Argument<SqlText> DELETE_WHEN = Argument.optional(
            "delete_when",
            SqlText.TYPE,
            "A SQL condition that is true of a row which deletes its key, as in op = 'D'.");
    private static final List<Argument<?>> ARGUMENTS = List.of(KEYS, LATEST_BY, DELETE_WHEN);

    /** As typed, since parameters are bound in its SQL and never pasted in. */
    static final ValueType<Merge> TYPE = ValueType.MAPPING
            .writtenAs(new Form.Keys(ARGUMENTS))
            .map(settings -> {
                Arguments given = Arguments.bind("a merge", ARGUMENTS, settings);
                return new Merge(given.get(KEYS), given.find(LATEST_BY).orElse(List.of()), given.find(DELETE_WHEN));
            })
            .asTyped();

    /** The names of the keys and of {@code latest_by}, as the rows spell them. */
    record Columns(List<String> keys, List<String> latestBy) {

        Stream<String> all() {
            return Stream.concat(keys.stream(), latestBy.stream());
        }
    }

    /** Notes what doesn't fit the columns of {@code write}. */
    void check(TableWrite write, Problems problems) {
        problems.check(() -> columns(write.rows().schema(), write.frame()));
        problems.check(() -> markDeletes(write.rows(), write.parameters()));
    }

    Columns columns(StructType schema, String frame) {
        Problems problems = new Problems();
        Columns columns = new Columns(
                names(keys, key -> key.resolve(schema, frame, Types::isSingleValue, "single values"), problems),
                // As text, version 10 would be older than version 9.
                names(
                        latestBy,
                        by -> by.resolve(schema, frame, Merge::isOrdered, "numbers, dates or times"),
                        problems));
        if (columns.latestBy().stream().anyMatch(columns.keys()::contains)) {
            problems.error(
                    latestBy.get(0).position(),
                    "A key is the same in all versions of a row. Remove it from 'latest_by'.");
        }
        problems.throwIfErrors();
        return columns;
    }

    /** Notes the columns that a table with rows lacks, as none of those rows could then be matched or dated. */
    void requireIn(Schema schema, TableName table, Problems problems) {
        Stream.concat(keys.stream(), latestBy.stream())
                .filter(column -> schema.caseInsensitiveFindField(column.names().get(0)) == null)
                .forEach(column -> problems.error(
                        column.position(),
                        "Cannot merge by '" + column + "', which the rows in " + table
                                + " don't have. Add that column to the table and fill it first."));
    }

    /** The rows with {@link #DELETES}. A condition that is null deletes nothing. */
    Dataset<Row> markDeletes(Dataset<Row> rows, Map<String, Object> parameters) {
        if (deleteWhen.isEmpty()) {
            return rows.withColumn(DELETES, lit(false));
        }
        return deleteWhen
                .get()
                .test(new Rows(rows, Rows.Order.NONE), DELETES, parameters, "'delete_when'", "op = 'D'")
                .data()
                .withColumn(DELETES, coalesce(col(DELETES), lit(false)));
    }

    private static List<String> names(
            List<ColumnPath> paths, Function<ColumnPath, ColumnPath.Field> find, Problems problems) {
        return paths.stream()
                .flatMap(path -> problems.attempt(path.position(), () -> topLevel(find.apply(path))).stream())
                .distinct()
                .toList();
    }

    private static String topLevel(ColumnPath.Field field) {
        if (field.names().size() > 1) {
            throw new ProblemException(
                    "Cannot merge by '" + field + "', which is inside a struct. Make it a column of its own first.");
        }
        return field.names().get(0);
    }

    private static boolean isOrdered(DataType type) {
        return type instanceof NumericType || Types.isTime(type);
    }
}
