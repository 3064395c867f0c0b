package io.github.gluesmith.rows.json;

import static org.apache.spark.sql.functions.to_json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.rows.values.ExactOptions;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes each choice in a value as its one non-null member, by rewriting the output of Spark's {@code to_json}. */
public final class ChoiceEncoder {

    private ChoiceEncoder() {}

    /** The JSON text of {@code value}, or its bare text if it is a choice that holds a string. */
    public static Column encode(Column value, StructType type) {
        return Udfs.ofText(
                json -> rewrite(json, type),
                DataTypes.StringType,
                to_json(value, ExactOptions.inUtc(ExactOptions.JSON)));
    }

    private static @Nullable String rewrite(String json, StructType type) {
        StringWriter text = new StringWriter();
        try {
            try (JsonParser parser = Json.FACTORY.createParser(json);
                    JsonGenerator generator = Json.FACTORY.createGenerator(text)) {
                parser.nextToken();
                copyValue(parser, type, generator);
            }
            String encoded = text.toString();
            if (!encoded.startsWith("\"")) {
                return encoded.equals("null") ? null : encoded;
            }
            try (JsonParser parser = Json.FACTORY.createParser(encoded)) {
                return parser.nextTextValue();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void copyValue(JsonParser parser, DataType type, JsonGenerator generator) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
            generator.writeNumber(parser.getText()); // As text, since a double would lose digits.
        } else if (token.isScalarValue()) {
            generator.copyCurrentEvent(parser);
        } else if (type instanceof ArrayType array) {
            generator.writeStartArray();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                copyValue(parser, array.elementType(), generator);
            }
            generator.writeEndArray();
        } else if (Choices.isChoice(type)) {
            copyChoice(parser, (StructType) type, generator);
        } else {
            generator.writeStartObject();
            for (int index = 0; parser.nextToken() != JsonToken.END_OBJECT; index++) {
                generator.writeFieldName(parser.currentName());
                parser.nextToken();
                copyValue(
                        parser,
                        type instanceof MapType map ? map.valueType() : ((StructType) type).fields()[index].dataType(),
                        generator);
            }
            generator.writeEndObject();
        }
    }

    private static void copyChoice(JsonParser parser, StructType choice, JsonGenerator generator) throws IOException {
        boolean hasValue = false;
        for (StructField member : choice.fields()) {
            if (parser.nextValue() == JsonToken.VALUE_NULL) {
                continue;
            }
            if (hasValue) {
                throw new ProblemException("Cannot write a choice that has values of several types at once."
                        + " Use ResolveChoice with make_struct to keep them all.");
            }
            hasValue = true;
            copyValue(parser, member.dataType(), generator);
        }
        parser.nextToken();
        if (!hasValue) {
            generator.writeNull();
        }
    }
}
