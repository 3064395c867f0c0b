package io.github.gluesmith.io.columnar;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.map;
import static org.apache.spark.sql.functions.size;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Converts types that were inferred from one run's JSON to those of a sink's earlier files. Inference gives STRING where
 * it saw no value, MAP&lt;STRING, STRING&gt; for objects with no key, and BIGINT where no number had a fraction. Each
 * conversion verifies that assumption on the values, so it also holds after any transform.
 */
public final class InferredTypes {

    private static final long MAX_EXACT_DOUBLE = 1L << 53;
    private static final DataType EMPTY_OBJECT = DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType);

    private InferredTypes() {}

    /** {@code rows} with the column types in {@code target}. A value that the conversion would change fails the run. */
    public static Dataset<Row> convertColumns(Dataset<Row> rows, StructType target) {
        Map<String, Column> converted = new LinkedHashMap<>();
        for (StructField field : target.fields()) {
            DataType type = Columns.relaxed(rows.schema().apply(field.name()).dataType());
            if (!type.equals(field.dataType())) {
                String message = StoredSchemas.describeConflict(field.name(), type, field.dataType(), "files");
                converted.put(
                        field.name(), convertValue(ColumnPath.column(field.name()), type, field.dataType(), message));
            }
        }
        return converted.isEmpty() ? rows : rows.withColumns(converted);
    }

    /** {@code inferred}, with the type from {@code stored} wherever {@link #convertColumns} can convert to it. */
    static StructType adoptTypes(StructType inferred, StructType stored) {
        return new StructType(Arrays.stream(inferred.fields())
                .map(field -> Columns.find(stored, field.name())
                        .map(storedField -> new StructField(
                                field.name(),
                                adoptType(field.dataType(), storedField.dataType()),
                                true,
                                field.metadata()))
                        .orElse(field))
                .toArray(StructField[]::new));
    }

    private static DataType adoptType(DataType inferred, DataType stored) {
        if (inferred instanceof StructType struct && stored instanceof StructType storedStruct) {
            return adoptTypes(struct, storedStruct);
        } else if (inferred instanceof ArrayType array && stored instanceof ArrayType storedArray) {
            return DataTypes.createArrayType(adoptType(array.elementType(), storedArray.elementType()));
        }
        boolean isConvertible = inferred instanceof StringType
                || (inferred instanceof LongType && stored instanceof DoubleType)
                || (inferred.equals(EMPTY_OBJECT) && (stored instanceof StructType || stored instanceof MapType));
        return isConvertible ? stored : inferred;
    }

    private static Column convertValue(Column value, DataType from, DataType to, String message) {
        if (from.equals(to)) {
            return value;
        } else if (from instanceof StructType fromStruct && to instanceof StructType toStruct) {
            return buildStruct(
                    value,
                    toStruct,
                    field -> convertValue(
                            value.getField(field.name()),
                            fromStruct.apply(field.name()).dataType(),
                            field.dataType(),
                            message));
        } else if (from instanceof ArrayType fromArray && to instanceof ArrayType toArray) {
            return transform(
                    value, element -> convertValue(element, fromArray.elementType(), toArray.elementType(), message));
        }
        UDF0<Object> throwConflict = () -> {
            throw new ProblemException(message);
        };
        Column failure = udf(throwConflict, to).apply();
        if (from instanceof LongType) {
            return when(value.lt(-MAX_EXACT_DOUBLE).or(value.gt(MAX_EXACT_DOUBLE)), failure)
                    .otherwise(value.cast(to));
        } else if (from instanceof MapType) {
            Column empty = to instanceof StructType toStruct
                    ? buildStruct(value, toStruct, field -> lit(null).cast(field.dataType()))
                    : when(value.isNotNull(), map().cast(to));
            return when(size(value).gt(0), failure).otherwise(empty);
        }
        return when(value.isNotNull(), failure);
    }

    /** A struct of {@code type} that is null where {@code value} is. */
    private static Column buildStruct(Column value, StructType type, Function<StructField, Column> fieldValue) {
        return when(
                value.isNotNull(),
                struct(Arrays.stream(type.fields())
                        .map(field -> fieldValue.apply(field).as(field.name(), field.metadata()))
                        .toArray(Column[]::new)));
    }
}
