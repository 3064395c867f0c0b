package io.github.gluesmith.rows.values;

import static org.apache.spark.sql.functions.exists;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.map_keys;
import static org.apache.spark.sql.functions.map_values;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.spark.Udfs;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Fails a run at an invalid value, at any depth of a column.
 *
 * @param isChecked selects the types, which are neither structs, arrays nor maps
 * @param isInvalid builds the condition for a value of such a type
 */
public record NestedValueGuard(Predicate<DataType> isChecked, BiFunction<Column, DataType, Column> isInvalid) {

    /** {@code rows}, guarded in the columns of {@code schema}. */
    public Dataset<Row> guardColumns(Dataset<Row> rows, StructType schema, UnaryOperator<String> messageForColumn) {
        Dataset<Row> checked = rows;
        for (StructField field : schema.fields()) {
            if (Types.contains(field.dataType(), isChecked)) {
                checked = Udfs.refusing(
                        checked,
                        hasInvalidValue(ColumnPath.column(field.name()), field.dataType()),
                        messageForColumn.apply(field.name()));
            }
        }
        return checked;
    }

    private Column hasInvalidValue(Column value, DataType type) {
        if (!Types.contains(type, isChecked)) {
            return lit(false);
        } else if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields())
                    .map(field -> hasInvalidValue(value.getField(field.name()), field.dataType()))
                    .reduce(lit(false), Column::or);
        } else if (type instanceof ArrayType array) {
            return hasInvalidElement(value, array.elementType());
        } else if (type instanceof MapType map) {
            return hasInvalidElement(map_keys(value), map.keyType())
                    .or(hasInvalidElement(map_values(value), map.valueType()));
        }
        return isInvalid.apply(value, type);
    }

    private Column hasInvalidElement(Column array, DataType elementType) {
        return exists(array, element -> hasInvalidValue(element, elementType));
    }
}
