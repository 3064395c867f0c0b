package io.github.gluesmith.rows.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.values.InternalValues;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import io.github.gluesmith.rows.values.TextValues.Parser;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The reader for each type. */
public final class ValueReaders {

    private ValueReaders() {}

    public static boolean canRead(DataType type) {
        return InternalValues.isSpelt(type)
                || type instanceof BinaryType
                || type instanceof StructType
                || type instanceof ArrayType
                || (type instanceof MapType map && InternalValues.isSpelt(map.keyType()));
    }

    public static ValueReader of(DataType type, Spellings spellings) {
        if (type instanceof StringType) {
            return parser ->
                    UTF8String.fromString(parser.currentToken().isScalarValue() ? parser.getText() : json(parser));
        } else if (type instanceof BinaryType) {
            return ValueReaders::binary;
        } else if (type instanceof StructType struct) {
            return Choices.isChoice(struct) ? choice(struct, spellings) : struct(struct, spellings);
        } else if (type instanceof ArrayType array) {
            return array(of(array.elementType(), spellings));
        } else if (type instanceof MapType map) {
            return map(map, spellings);
        }
        ValueReader spelt = spelt(type, spellings);
        if (type instanceof LongType) {
            return parser -> parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                            && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                    ? (Object) parser.getLongValue()
                    : spelt.read(parser);
        }
        return spelt;
    }

    /** Goes by the text, which keeps every digit. The user's spellings are for strings only. */
    private static ValueReader spelt(DataType type, Spellings spellings) {
        Parser quoted = InternalValues.parser(type, spellings);
        Parser bare = type instanceof NumericType ? InternalValues.parser(type, Spellings.DECIMAL_POINT) : quoted;
        return parser -> {
            if (!parser.currentToken().isScalarValue()) {
                throw Mismatch.of(parser, type.sql());
            }
            String text = parser.getText();
            Object value = (parser.currentToken() == JsonToken.VALUE_STRING ? quoted : bare).parse(text);
            if (value == null && !TextValues.strip(text).isEmpty()) {
                boolean isBareNumber =
                        type instanceof NumericType && parser.currentToken().isNumeric();
                throw new Mismatch(TextValues.refusal(text, type, isBareNumber ? Spellings.DECIMAL_POINT : spellings));
            }
            return value;
        };
    }

    private static byte[] binary(JsonParser parser) throws IOException, Mismatch {
        expect(parser, JsonToken.VALUE_STRING, "Base64 text");
        try {
            return Base64.getDecoder().decode(parser.getText());
        } catch (IllegalArgumentException e) {
            throw Mismatch.of(parser, "Base64 text");
        }
    }

    private static ValueReader struct(StructType struct, Spellings spellings) {
        ObjectReader object = new ObjectReader(struct, field -> true, spellings);
        int size = struct.fields().length;
        return parser -> {
            expect(parser, JsonToken.START_OBJECT, "an object");
            Object[] values = new Object[size];
            object.readInto(parser, values);
            return new GenericInternalRow(values);
        };
    }

    private static ValueReader choice(StructType choice, Spellings spellings) {
        StructField[] members = choice.fields();
        List<ValueReader> readers = Arrays.stream(members)
                .map(member -> of(member.dataType(), spellings))
                .toList();
        List<Kind> kinds = Arrays.stream(members)
                .map(member -> Kind.ofMember(member.name()))
                .toList();
        return parser -> {
            int member = kinds.indexOf(Kind.of(parser.currentToken()));
            if (member < 0) {
                throw Mismatch.of(parser, "one of " + String.join(", ", choice.fieldNames()));
            }
            @Nullable Object[] values = new Object[members.length];
            values[member] = readers.get(member).read(parser);
            return new GenericInternalRow(values);
        };
    }

    private static ValueReader array(ValueReader element) {
        return parser -> {
            expect(parser, JsonToken.START_ARRAY, "an array");
            List<@Nullable Object> values = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                values.add(element.readOrNull(parser));
            }
            return new GenericArrayData(values.toArray());
        };
    }

    private static ValueReader map(MapType map, Spellings spellings) {
        Parser keys = InternalValues.parser(map.keyType(), spellings.forField("key"));
        ValueReader values = of(map.valueType(), spellings);
        return parser -> {
            expect(parser, JsonToken.START_OBJECT, "an object");
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                Object key = keys.parse(name);
                if (key == null) {
                    throw new Mismatch(TextValues.refusal(name, map.keyType(), spellings));
                }
                if (entries.containsKey(key)) {
                    throw Mismatch.repeated(name);
                }
                parser.nextToken();
                entries.put(key, values.readOrNull(parser));
            }
            return new ArrayBasedMapData(
                    new GenericArrayData(entries.keySet().toArray()),
                    new GenericArrayData(entries.values().toArray()));
        };
    }

    /** An object or array as text. Jackson's own copy would round the numbers. */
    private static String json(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = Json.FACTORY.createGenerator(text)) {
            do {
                if (parser.currentToken().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (!copy.getOutputContext().inRoot() && parser.nextToken() != null);
        }
        return text.toString();
    }

    private static void expect(JsonParser parser, JsonToken token, String wanted) throws IOException, Mismatch {
        if (parser.currentToken() != token) {
            throw Mismatch.of(parser, wanted);
        }
    }
}
