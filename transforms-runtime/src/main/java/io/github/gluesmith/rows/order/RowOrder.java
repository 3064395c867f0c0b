package io.github.gluesmith.rows.order;

import static io.github.gluesmith.rows.spark.Udfs.udf;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.values.TextOrder;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** The sort keys that select the first row of each group, resolved against the schema of the frame {@code frame}. */
public record RowOrder(List<SortKey> keys, StructType schema, String frame) {

    public RowOrder {
        keys = List.copyOf(keys);
    }

    public List<Column> getSortColumns() {
        return keys.stream().map(key -> key.on(schema, frame)).toList();
    }

    /**
     * The row number over {@code window}, whose order starts with {@link #getSortColumns}. It fails the run if a STRING
     * key selects another first row than its values would as numbers or dates.
     */
    public Column getCheckedRowNumber(WindowSpec window) {
        WindowSpec fromFirstRow = window.rowsBetween(Window.unboundedPreceding(), Window.currentRow());
        Column rowNumber = row_number().over(window);
        Column earlierKeysTie = lit(true);
        for (SortKey key : keys) {
            Column value = key.path().comparable(schema, frame);
            Column firstValue = first(value).over(fromFirstRow);
            if (key.path().resolve(schema, frame).type() instanceof StringType) {
                Column check =
                        key.descending() ? checkOrder(key, value, firstValue) : checkOrder(key, firstValue, value);
                // The check gives 0 or throws. As a term of the row number, it cannot be pruned.
                rowNumber = rowNumber.plus(when(earlierKeysTie.and(value.notEqual(firstValue)), check)
                        .otherwise(0));
            }
            earlierKeysTie = earlierKeysTie.and(value.eqNullSafe(firstValue));
        }
        return rowNumber;
    }

    private static Column checkOrder(SortKey key, Column lower, Column higher) {
        String column = key.path().toString();
        Position position = key.path().position();
        UDF2<String, String, Integer> check = (lowerText, higherText) -> {
            Optional<String> type = TextOrder.findConflictingType(lowerText, higherText);
            if (type.isPresent()) {
                throw new ProblemException(
                        position,
                        "Cannot order by '" + column + "': it is a STRING, and its values are " + type.get()
                                + " that sort differently as text. Declare its type in the source's 'schema', "
                                + "or cast it with ApplyMapping.");
            }
            return 0;
        };
        return udf(check, DataTypes.IntegerType).apply(lower, higher);
    }
}
