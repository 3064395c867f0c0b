package io.github.gluesmith.transform.convert;

import static io.github.gluesmith.rows.errors.ComputedRejects.once;
import static io.github.gluesmith.rows.spark.Udfs.udf;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.rows.convert.Conversion;
import io.github.gluesmith.rows.convert.TextCasts;
import io.github.gluesmith.rows.json.Json;
import io.github.gluesmith.rows.json.Mismatch;
import io.github.gluesmith.rows.json.Shape;
import io.github.gluesmith.rows.json.ValueReader;
import io.github.gluesmith.rows.json.ValueReaders;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.rows.values.TextValues;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Parses the values of a field as a JSON source parses its records. This takes a UDF, because Spark's {@code from_json}
 * gives null for what it can't read and takes 1 for "1".
 */
final class Unboxing implements Serializable {

    private static final long serialVersionUID = 1L;

    private final Box box;
    private final DataType type;
    private final Spellings spellings;
    private transient @Nullable ValueReader reader;

    Unboxing(Box box, DataType type, Spellings spellings) {
        this.box = box;
        this.type = type;
        this.spellings = spellings;
    }

    /** The type that holds every well-formed value of the one column of {@code values}. */
    static DataType infer(Dataset<Row> values, Box box) {
        Shape all = new Shape();
        values.javaRDD()
                .mapPartitions(rows -> List.of(shape(rows, box)).iterator())
                .collect()
                .forEach(all::add);
        return all.objectType();
    }

    /** The conversion of the field at {@code path}. */
    Conversion at(String path) {
        UDF1<@Nullable Object, @Nullable Object> parse = this::valueOrNull;
        UDF1<@Nullable Object, @Nullable String> explain = this::refusal;
        return Conversion.checked(
                type,
                value -> once(udf(parse, type)).apply(value),
                path,
                value -> udf(explain, DataTypes.StringType).apply(value));
    }

    private static Shape shape(Iterator<Row> rows, Box box) throws IOException, Mismatch {
        Shape shape = new Shape();
        ValueReader add = parser -> {
            shape.add(parser);
            return shape;
        };
        while (rows.hasNext()) {
            Object value = rows.next().get(0);
            // A broken text would have added its first fields by the time it fails.
            if (isWellFormed(value, box)) {
                read(value, box, add);
            }
        }
        return shape;
    }

    private static boolean isWellFormed(@Nullable Object value, Box box) throws IOException {
        try {
            read(value, box, JsonParser::skipChildren);
            return true;
        } catch (Mismatch e) {
            return false;
        }
    }

    private @Nullable Object valueOrNull(@Nullable Object value) throws IOException {
        try {
            return parse(value);
        } catch (Mismatch e) {
            return null;
        }
    }

    private @Nullable String refusal(@Nullable Object value) throws IOException {
        try {
            parse(value);
            return null;
        } catch (Mismatch e) {
            return (e.column() == null ? "" : "In '" + e.column() + "': ") + e.reason();
        }
    }

    /** Each task has its own copy, but the driver's is shared by all the queries that are planned at once. */
    private synchronized @Nullable Object parse(@Nullable Object value) throws IOException, Mismatch {
        if (reader == null) {
            ValueReader internal = ValueReaders.of(type, spellings);
            var external = CatalystTypeConverters.createToScalaConverter(type);
            reader = parser -> external.apply(internal.read(parser));
        }
        return read(value, box, reader);
    }

    private static @Nullable Object read(@Nullable Object value, Box box, ValueReader reader)
            throws IOException, Mismatch {
        String text = value instanceof byte[] bytes
                ? TextCasts.decode(bytes).orElseThrow(() -> new Mismatch("The bytes are not UTF-8 text."))
                : (String) value;
        if (text == null || TextValues.strip(text).isEmpty()) {
            return null;
        }
        try (JsonParser parser = box.open(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            JsonToken first = parser.nextToken();
            if (first != null && first != JsonToken.START_OBJECT && first != JsonToken.VALUE_NULL) {
                throw Mismatch.of(parser, "an object");
            }
            Object object = first == JsonToken.START_OBJECT ? reader.read(parser) : null;
            if (parser.nextToken() != null) {
                throw new Mismatch("There is more text after the object.");
            }
            return object;
        } catch (JsonProcessingException e) {
            throw new Mismatch(Json.describe(e));
        }
    }
}
