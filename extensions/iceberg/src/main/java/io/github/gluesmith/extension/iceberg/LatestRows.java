package io.github.gluesmith.extension.iceberg;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.isnan;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.rank;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.table.StagedRows;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.DataValues;
import io.github.gluesmith.rows.values.ExactOptions;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StructType;

/** Cuts the rows of a merge down to the latest of each key, and refuses those where that can't be told. */
final class LatestRows {

    private static final String RANK = Rows.HIDDEN + "age";
    private static final String TEXT = Rows.HIDDEN + "text";
    private static final String IS_TIED = Rows.HIDDEN + "tied";
    private static final int MOST_EXAMPLES = 5;

    private final TableWrite write;
    private final Merge merge;
    private final Merge.Columns by;

    LatestRows(TableWrite write, Merge merge) {
        this.write = write;
        this.merge = merge;
        this.by = merge.columns(write.rows().schema(), write.frame());
    }

    /** Writes one row for each key of {@code batch} below {@code folder}, with {@link Merge#DELETES}. */
    StagedRows stage(Dataset<Row> batch, Folder folder) {
        NullValues.requireNone(
                batch, by.all().map(column -> need(column, batch.schema())).toList(), write.sink());
        Dataset<Row> latest = merge.markDeletes(latest(batch), write.parameters());
        Staged staged = StagedRows.writer(latest, write.frame()).write(folder, UnaryOperator.identity());
        requireNoTie(StagedRows.of(staged, latest.schema()).read(batch.sparkSession()));
        return StagedRows.of(staged, latest.drop(IS_TIED).schema());
    }

    private NullValues.Need need(String name, StructType schema) {
        Column column = ColumnPath.column(name);
        DataType type = schema.apply(name).dataType();
        // NaN would be newer than any number, for ever.
        boolean floats = type instanceof FloatType || type instanceof DoubleType;
        return new NullValues.Need(
                name,
                floats ? column.isNull().or(isnan(column)) : column.isNull(),
                by.keys().contains(name) ? "and a merge needs every key" : "so a merge can't tell how new they are");
    }

    /** Rows that are equal in every column count as one. They are compared as JSON, since maps have no equality. */
    private Dataset<Row> latest(Dataset<Row> batch) {
        WindowSpec ofKey = Window.partitionBy(columns(by.keys().stream()));
        Column[] newestFirst = by.latestBy().stream()
                .map(name -> ColumnPath.column(name).desc())
                .toArray(Column[]::new);
        Dataset<Row> newest = newestFirst.length == 0
                ? batch
                : batch.withColumn(RANK, rank().over(ofKey.orderBy(newestFirst)))
                        .filter(col(RANK).equalTo(1));
        Column text = to_json(struct(columns(Stream.of(batch.columns()))), ExactOptions.JSON);
        return newest.withColumn(TEXT, when(count(lit(1)).over(ofKey).gt(1), text))
                .withColumn(IS_TIED, max(TEXT).over(ofKey).notEqual(col(TEXT)))
                .withColumn(RANK, row_number().over(ofKey.orderBy(TEXT)))
                .filter(col(RANK).equalTo(1))
                .drop(RANK, TEXT);
    }

    private void requireNoTie(Dataset<Row> latest) {
        Dataset<Row> tied = latest.filter(col(IS_TIED));
        List<String> examples = keysOf(tied, by);
        if (!examples.isEmpty()) {
            long count = tied.count();
            throw new ProblemException(
                    merge.keys().get(0).position(),
                    String.format(
                            Locale.ROOT,
                            "Sink '%s' has different rows with the same key%s, for %,d key%s such as %s. No sink was "
                                    + "changed. %s, or drop all but one of them in a step.",
                            write.sink(),
                            by.latestBy().isEmpty() ? "" : " and the same " + Hints.list(by.latestBy()),
                            count,
                            count == 1 ? "" : "s",
                            String.join(", ", examples),
                            by.latestBy().isEmpty()
                                    ? "Say which is newer with 'latest_by'"
                                    : "Add a column that tells them apart to 'latest_by'"));
        }
    }

    /** The keys of some of the rows, for a message. */
    static List<String> keysOf(Dataset<Row> rows, Merge.Columns by) {
        return rows.select(to_json(struct(columns(by.keys().stream())))).takeAsList(MOST_EXAMPLES).stream()
                .map(row -> DataValues.quote(row.getString(0)))
                .toList();
    }

    static Column[] columns(Stream<String> names) {
        return names.map(ColumnPath::column).toArray(Column[]::new);
    }
}
