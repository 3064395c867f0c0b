package io.github.gluesmith.rows;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.order.ParquetRowNumbers;
import io.github.gluesmith.rows.spark.Plans;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A Dataset with what is known of its rows' order and origin. That knowledge travels in hidden columns, which Spark
 * prunes wherever no later step reads them.
 *
 * @param data the user's columns, and the hidden ones
 */
public record Rows(Dataset<Row> data, Order order) {

    /** Starts the name of every hidden column. */
    public static final String HIDDEN = "__gluesmith_";

    /** The hidden column that sorts rows from earliest to latest. See {@link Order} for when it exists. */
    public static final String POSITION = HIDDEN + "position";

    /** The hidden column with the file that a row came from. Sources add it. */
    public static final String FILE = HIDDEN + "file";

    /** What "earlier" means for these rows. */
    public enum Order {
        /**
         * {@link #POSITION} is a BIGINT, at least 0, that is unique to the row and the same each time the rows are
         * computed. Neighbouring rows mostly have consecutive numbers.
         */
        NUMBERED,
        /** {@link #POSITION} sorts the rows, but its values may differ each time they are computed. */
        SORTABLE,
        /** The order that {@code collect()} would give. There is no {@link #POSITION}. */
        AS_COLLECTED,
        /** There is no order, as after a join, and no {@link #POSITION}. */
        NONE
    }

    /** The user's columns. */
    public StructType schema() {
        return new StructType(Arrays.stream(data.schema().fields())
                .filter(field -> !field.name().startsWith(HIDDEN))
                .toArray(StructField[]::new));
    }

    /** The rows as the user sees them. */
    public Dataset<Row> visible() {
        String[] hidden = Arrays.stream(data.columns())
                .filter(name -> name.startsWith(HIDDEN))
                .toArray(String[]::new);
        return hidden.length == 0 ? data : data.drop(hidden);
    }

    /** The file that each row came from, or null where that is not known. */
    public Column file() {
        return Arrays.asList(data.columns()).contains(FILE)
                ? col(FILE)
                : lit(null).cast(DataTypes.StringType);
    }

    /** The user's columns, as expressions. */
    public Column[] columns() {
        return Arrays.stream(schema().fieldNames()).map(ColumnPath::column).toArray(Column[]::new);
    }

    /** A BIGINT, at least 0, that is unique to each row and the same on every read, if these rows have one. */
    public Optional<Column> stableNumber() {
        if (order == Order.SORTABLE || order == Order.NONE || Plans.repeat(data) != Plans.Repeat.CHEAP) {
            return Optional.empty();
        }
        return order == Order.NUMBERED ? Optional.of(col(POSITION)) : ParquetRowNumbers.find(data);
    }

    public boolean hasPositions() {
        return order == Order.NUMBERED || order == Order.SORTABLE;
    }

    /** These rows with {@code columns} in place of the user's. The hidden columns stay. */
    public Rows select(List<Column> columns) {
        Stream<Column> hidden = Arrays.stream(data.columns())
                .filter(name -> name.startsWith(HIDDEN))
                .map(ColumnPath::column);
        return change(all -> all.select(Stream.concat(columns.stream(), hidden).toArray(Column[]::new)));
    }

    /** These rows with new values in some columns or nested fields. A struct that is null stays null. */
    public Rows replace(Map<ColumnPath.Field, Column> values) {
        Map<String, Column> columns = new LinkedHashMap<>();
        values.forEach((field, value) -> {
            String top = field.names().get(0);
            String inner = field.names().stream()
                    .skip(1)
                    .map(name -> ColumnPath.quoted(name))
                    .collect(joining("."));
            columns.put(
                    top,
                    inner.isEmpty()
                            ? value
                            : columns.getOrDefault(top, ColumnPath.column(top)).withField(inner, value));
        });
        return change(all -> all.withColumns(columns));
    }

    /** These rows after {@code store} has cut off their plan, which was what showed that no number is there twice. */
    public Rows stored(UnaryOperator<Dataset<Row>> store) {
        return new Rows(store.apply(data), order == Order.NUMBERED ? Order.SORTABLE : order);
    }

    /** These rows after a change such as a filter or a new column. One that drops the hidden columns loses the order. */
    public Rows change(UnaryOperator<Dataset<Row>> change) {
        Dataset<Row> changed = HiddenColumns.restore(data, change.apply(data));
        boolean losesOrder = hasPositions() && !Arrays.asList(changed.columns()).contains(POSITION);
        return new Rows(changed, losesOrder ? Order.NONE : order);
    }
}
