package io.github.gluesmith.engine.cases.rows;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Types what a test file says, going by the text as typed. The values are those of {@link TextValues}, or a {@link
 * Struct}, List, Map or {@link Bytes}.
 *
 * @param frame the name of the rows, for messages
 */
record WrittenValues(String frame) {

    /**
     * The columns that {@code row} names.
     *
     * @throws Misfit for a value of another type
     */
    Struct row(Mapping row, StructType schema) {
        return struct(row, schema, "");
    }

    private Struct struct(Mapping written, StructType type, String parent) {
        Map<Node.Entry, ColumnPath.Field> fields = new LinkedHashMap<>();
        Problems problems = new Problems();
        written.entries().forEach(entry -> problems.check(() -> fields.put(entry, field(entry.key(), type, parent))));
        problems.throwIfErrors();

        Struct struct = new Struct(new LinkedHashMap<>());
        fields.forEach((entry, field) -> {
            String column = parent.isEmpty() ? field.toString() : parent + "." + field;
            if (!put(struct, field.names(), value(entry.value(), field.type(), column))) {
                throw new ProblemException(entry.key().position(), "The row names '" + column + "' twice. Remove one.");
            }
        });
        return struct;
    }

    /** A name with a dot needs no backticks where a column has just that name, as those of Relationalize do. */
    private ColumnPath.Field field(Scalar key, StructType type, String parent) {
        boolean isWholeName = Arrays.stream(type.fieldNames()).anyMatch(key.text()::equalsIgnoreCase);
        ColumnPath path = isWholeName ? new ColumnPath(List.of(key.text()), key.position()) : ColumnPath.parse(key);
        return path.resolve(type, parent.isEmpty() ? frame : frame + "." + parent);
    }

    /** Sets a field, unless it has a value already. */
    private static boolean put(Struct struct, List<String> names, @Nullable Object value) {
        Map<String, @Nullable Object> fields = struct.fields();
        String name = names.get(0);
        boolean isNew = !fields.containsKey(name);
        if (isNew) {
            fields.put(name, names.size() == 1 ? value : new Struct(new LinkedHashMap<>()));
        }
        return names.size() == 1
                ? isNew
                : fields.get(name) instanceof Struct inner && put(inner, names.subList(1, names.size()), value);
    }

    private @Nullable Object value(Node node, DataType type, String column) {
        if (node instanceof Scalar scalar && scalar.kind() == Scalar.Kind.NULL) {
            return null;
        } else if (Choices.isChoice(type)) {
            return choice(node, (StructType) type, column);
        } else if (node instanceof Mapping fields && type instanceof StructType struct) {
            return struct(fields, struct, column);
        } else if (node instanceof Mapping written && type instanceof MapType map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Node.Entry entry : written.entries()) {
                Object key = single(entry.key(), map.keyType(), column);
                if (key == null || entries.containsKey(key)) {
                    throw new Misfit(entry.key().position(), column, "A key of the map is blank, or is there twice.");
                }
                entries.put(key, value(entry.value(), map.valueType(), column));
            }
            return entries;
        } else if (node instanceof Node.Sequence list && type instanceof ArrayType array) {
            List<@Nullable Object> items = new ArrayList<>();
            list.items().forEach(item -> items.add(value(item, array.elementType(), column)));
            return items;
        } else if (node instanceof Scalar scalar && Types.isSingleValue(type)) {
            return single(scalar, type, column);
        }
        throw misfit(node, type.sql(), column);
    }

    private Struct choice(Node node, StructType choice, String column) {
        StructField member = Arrays.stream(choice.fields())
                .filter(field -> isWrittenLike(node, field.dataType()))
                .findFirst()
                .orElseThrow(() -> misfit(node, "one of " + String.join(", ", choice.fieldNames()), column));
        return new Struct(Collections.singletonMap(member.name(), value(node, member.dataType(), column)));
    }

    private static boolean isWrittenLike(Node node, DataType type) {
        if (node instanceof Scalar scalar) {
            return switch (scalar.kind()) {
                case BOOLEAN -> type instanceof BooleanType;
                case NUMBER -> type instanceof NumericType;
                case TEXT, NULL -> type instanceof StringType;
            };
        }
        return node instanceof Mapping
                ? type instanceof StructType || type instanceof MapType
                : type instanceof ArrayType;
    }

    private static @Nullable Object single(Scalar written, DataType type, String column) {
        String text = written.text();
        if (type instanceof BinaryType) {
            try {
                return Bytes.of(Base64.getDecoder().decode(text));
            } catch (IllegalArgumentException e) {
                throw misfit(written, "Base64 text", column);
            }
        }
        Object value = TextValues.parse(text, type).orElse(null);
        if (value == null && !TextValues.strip(text).isEmpty()) {
            String example = type instanceof DateType
                    ? " Write it as 2027-01-31."
                    : type instanceof TimestampType || type instanceof TimestampNTZType
                            ? " Write it as 2027-01-31 08:00:00."
                            : "";
            throw new Misfit(
                    written.position(),
                    column,
                    "Cannot read " + written.summary() + " as " + type.sql() + "." + example);
        }
        return value;
    }

    private static Misfit misfit(Node node, String wanted, String column) {
        return new Misfit(node.position(), column, "Expected " + wanted + ", but found " + node.summary() + ".");
    }
}
