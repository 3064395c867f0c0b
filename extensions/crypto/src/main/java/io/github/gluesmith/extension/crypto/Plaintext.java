package io.github.gluesmith.extension.crypto;

import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.get_json_object;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.ExactOptions;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampType;

/** Turns values into the bytes that are hashed or encrypted, and back. The session's time zone plays no part. */
final class Plaintext {

    static final String TYPES =
            "text, bytes, numbers, booleans or times, or structs, arrays and text-keyed maps of them";

    private static final Map<String, String> EXACT_JSON = ExactOptions.inUtc(ExactOptions.TIMES);

    private static final Set<DataType> PLAIN = Set.of(
            DataTypes.StringType,
            DataTypes.BinaryType,
            DataTypes.BooleanType,
            DataTypes.DateType,
            DataTypes.TimestampType,
            DataTypes.TimestampNTZType,
            DataTypes.NullType);

    private Plaintext() {}

    /** Whether every value of {@code type} comes back as it was. */
    static boolean takes(DataType type) {
        return !Types.contains(
                type,
                part -> part instanceof MapType map
                        ? !map.keyType().equals(DataTypes.StringType)
                        : Types.isSingleValue(part) && !(part instanceof NumericType) && !PLAIN.contains(part));
    }

    /** Bytes as they are, and the UTF-8 of all else: JSON for what is nested, ISO 8601 for a timestamp. */
    static Column bytes(ColumnPath.Field field) {
        Column value = field.column();
        if (field.type() instanceof BinaryType) {
            return value;
        }
        Column text = !Types.isSingleValue(field.type())
                ? to_json(value, EXACT_JSON)
                : field.type() instanceof TimestampType
                        ? get_json_object(to_json(struct(value.as("time")), EXACT_JSON), "$.time")
                        : value.cast(DataTypes.StringType);
        return text.cast(DataTypes.BinaryType);
    }

    static Column value(Column bytes, DataType type) {
        if (type instanceof BinaryType) {
            return bytes;
        }
        Column text = bytes.cast(DataTypes.StringType);
        return Types.isSingleValue(type) ? text.cast(type) : from_json(text, type, EXACT_JSON);
    }
}
