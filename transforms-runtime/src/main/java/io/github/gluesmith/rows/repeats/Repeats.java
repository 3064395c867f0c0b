package io.github.gluesmith.rows.repeats;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.not;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.Rows.Order;
import io.github.gluesmith.rows.order.FileVersionCheck;
import io.github.gluesmith.rows.order.ParquetRowNumbers;
import io.github.gluesmith.rows.order.RowOrder;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.spark.Plans;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;

/**
 * Finds the rows that an earlier row equals in some key.
 *
 * <p>Where each row has a number that is the same on every read, a first pass shuffles only keys and numbers to find
 * the first row of each key, and the rows themselves never move. Otherwise one pass ranks whole rows in a window.
 */
public final class Repeats {

    private static final String NUMBER = Rows.HIDDEN + "number";
    private static final String AS_COLLECTED = Rows.HIDDEN + "as_collected";

    private final Column[] key;
    private final RowOrder orderBy;

    /**
     * Declares what makes a repeat.
     *
     * @param key equal as in {@code GROUP BY}
     * @param orderBy decides which row is earlier; ties go by the rows' own order
     */
    public Repeats(List<Column> key, RowOrder orderBy) {
        this.key = key.toArray(Column[]::new);
        this.orderBy = orderBy;
    }

    /**
     * Applies {@code use} to the rows and an expression that is true for a repeat.
     *
     * @param mayRead whether a first pass may run now
     */
    public Rows mark(Rows rows, boolean mayRead, BiFunction<Dataset<Row>, Column, Dataset<Row>> use) {
        if (mayRead && Plans.repeat(rows.data()) == Plans.Repeat.CHEAP) {
            if (rows.order() == Order.NUMBERED) {
                Column number = col(Rows.POSITION);
                return rows.change(data ->
                        use.apply(data, not(findFirstRows(data, number, number).contains(number))));
            }
            Optional<Column> number =
                    rows.order() == Order.AS_COLLECTED ? ParquetRowNumbers.find(rows.data()) : Optional.empty();
            Optional<FileVersionCheck> versions = number.flatMap(found -> FileVersionCheck.capture(rows.data()));
            if (number.isPresent() && versions.isPresent()) {
                Dataset<Row> numbered = rows.data().withColumn(NUMBER, number.get());
                RowNumberSet firstRows = findFirstRows(
                        numbered.withColumn(AS_COLLECTED, monotonically_increasing_id()),
                        col(NUMBER),
                        col(AS_COLLECTED));
                Column isRepeat = not(firstRows.contains(versions.get().verify(col(NUMBER))));
                return new Rows(use.apply(numbered, isRepeat).drop(NUMBER), Order.AS_COLLECTED);
            }
        }
        Rows sortable = sortable(rows);
        return sortable.change(data -> use.apply(
                        ranked(data, tieBreakers(sortable)), col(Plans.RANK).gt(1))
                .drop(Plans.RANK));
    }

    /** Runs the first pass. {@code number} identifies a row, and {@code place} says which of two is earlier. */
    private RowNumberSet findFirstRows(Dataset<Row> data, Column number, Column place) {
        if (orderBy.keys().isEmpty() && FirstRows.canCompare(data.select(key).schema())) {
            return FirstRows.find(data, key, number, place);
        }
        Dataset<Row> firsts =
                ranked(data, List.of(place)).filter(col(Plans.RANK).equalTo(1)).select(number);
        JavaRDD<long[]> numbers = Plans.binaryRows(firsts).map(row -> new long[] {row.getLong(0)});
        return RowNumberSet.of(data.sparkSession(), numbers);
    }

    private Dataset<Row> ranked(Dataset<Row> data, List<Column> tieBreakers) {
        Column[] order = Stream.concat(orderBy.getSortColumns().stream(), tieBreakers.stream())
                .toArray(Column[]::new);
        return data.withColumn(
                Plans.RANK, orderBy.getCheckedRowNumber(Window.partitionBy(key).orderBy(order)));
    }

    /** Writes down the collect order before a shuffle loses it. It may differ next time, and the plan shows that. */
    private static Rows sortable(Rows rows) {
        if (rows.order() != Order.AS_COLLECTED) {
            return rows;
        }
        return new Rows(
                rows.data()
                        .withColumn(AS_COLLECTED, monotonically_increasing_id())
                        .withColumnRenamed(AS_COLLECTED, Rows.POSITION),
                Order.SORTABLE);
    }

    /** Rows with no order are sorted by their values, so that a retried task makes the same choice. */
    private static List<Column> tieBreakers(Rows rows) {
        if (rows.order() != Order.NONE) {
            return List.of(col(Rows.POSITION));
        }
        return Arrays.stream(rows.schema().fields())
                .map(field -> Types.isComparable(field.dataType())
                        ? ColumnPath.column(field.name())
                        : ColumnPath.column(field.name()).cast(DataTypes.StringType))
                .toList();
    }
}
