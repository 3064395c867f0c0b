package io.github.gluesmith.engine.cases.rows;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Converts between Spark's values and those of {@link WrittenValues}. */
final class SparkValues {

    private SparkValues() {}

    /** The values of a row of {@code schema}, with null for what {@code row} doesn't name. */
    static List<@Nullable Object> toSpark(Struct row, StructType schema) {
        List<@Nullable Object> values = new ArrayList<>();
        for (StructField field : schema.fields()) {
            values.add(toSpark(row.fields().get(field.name()), field.dataType()));
        }
        return values;
    }

    static Struct fromSpark(Row row, StructType schema) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < schema.size(); i++) {
            StructField field = schema.fields()[i];
            fields.put(field.name(), fromSpark(row.get(i), field.dataType()));
        }
        return new Struct(fields);
    }

    private static @Nullable Object toSpark(@Nullable Object value, DataType type) {
        if (value instanceof Struct struct) {
            return RowFactory.create(toSpark(struct, (StructType) type).toArray());
        }
        return value instanceof Bytes bytes ? bytes.toArray() : mapInside(value, type, SparkValues::toSpark);
    }

    private static @Nullable Object fromSpark(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        } else if (type instanceof StructType struct) {
            return fromSpark((Row) value, struct);
        } else if (value instanceof byte[] bytes) {
            return Bytes.of(bytes);
        }
        // A row turns Scala's collections into Java's, whichever Scala it is.
        Row holder = RowFactory.create(value);
        Object inJava =
                type instanceof ArrayType ? holder.getList(0) : type instanceof MapType ? holder.getJavaMap(0) : value;
        return mapInside(inJava, type, SparkValues::fromSpark);
    }

    private static @Nullable Object mapInside(@Nullable Object value, DataType type, Conversion conversion) {
        if (value instanceof List<?> items && type instanceof ArrayType array) {
            List<@Nullable Object> converted = new ArrayList<>();
            items.forEach(item -> converted.add(conversion.apply(item, array.elementType())));
            return converted;
        } else if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            entries.forEach((key, item) ->
                    converted.put(conversion.apply(key, map.keyType()), conversion.apply(item, map.valueType())));
            return converted;
        }
        return value;
    }

    private interface Conversion {
        @Nullable
        Object apply(@Nullable Object value, DataType type);
    }
}
