package io.github.gluesmith.rows.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** All that has been seen at one place in the records, from which its type follows. */
public final class Shape implements Serializable {

    private static final long serialVersionUID = 1L;

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final Digits digits = new Digits();

    /** By name as written, in the order first seen. */
    private final Map<String, Shape> fields = new LinkedHashMap<>();

    private @Nullable Shape element;

    /** The number of fields at all depths, which a root shares with its descendants. */
    private final AtomicInteger totalFieldCount;

    public Shape() {
        this(new AtomicInteger());
    }

    private Shape(AtomicInteger totalFieldCount) {
        this.totalFieldCount = totalFieldCount;
    }

    /** Takes in the value that starts at the current token. */
    public void add(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            return;
        }
        Kind kind = Kind.of(parser.currentToken());
        kinds.add(kind);
        if (kind == Kind.NUMBER) {
            digits.add(parser.getText());
        } else if (kind == Kind.ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element().add(parser);
            }
        } else if (kind == Kind.STRUCT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                field(name).add(parser);
            }
        }
    }

    /** Takes in what was seen in later records. */
    public void add(Shape later) {
        kinds.addAll(later.kinds);
        digits.add(later.digits);
        later.fields.forEach((name, shape) -> field(name).add(shape));
        if (later.element != null) {
            element().add(later.element);
        }
    }

    public Set<String> names() {
        return fields.keySet();
    }

    /** The fields of the objects seen. Names that differ only in case are one field, as they are to Spark. */
    public StructType struct() {
        Map<String, String> names = new HashMap<>();
        Shape merged = new Shape();
        fields.forEach((name, shape) -> merged.field(names.computeIfAbsent(Names.key(name), key -> name))
                .add(shape));
        return new StructType(merged.fields.entrySet().stream()
                .map(field -> DataTypes.createStructField(
                        field.getKey(), field.getValue().type(), true))
                .toArray(StructField[]::new));
    }

    /** As {@link #struct}, or a map if there is no field, since Parquet and ORC can't hold a struct with none. */
    public DataType objectType() {
        return fields.isEmpty() ? DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType) : struct();
    }

    private DataType type() {
        if (kinds.size() <= 1) {
            return type(kinds.stream().findFirst().orElse(Kind.STRING));
        }
        Map<String, DataType> members = new LinkedHashMap<>();
        for (Kind kind : kinds) {
            DataType type = type(kind);
            members.put(kind.member(type), type);
        }
        return Choices.of(members);
    }

    private DataType type(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> DataTypes.BooleanType;
            case NUMBER -> digits.type();
            case STRING -> DataTypes.StringType;
            case ARRAY -> DataTypes.createArrayType(element().type());
            case STRUCT -> objectType();
        };
    }

    private Shape element() {
        if (element == null) {
            element = new Shape(totalFieldCount);
        }
        return element;
    }

    private Shape field(String name) {
        Shape field = fields.get(name);
        if (field == null) {
            if (totalFieldCount.incrementAndGet() > Names.MOST) {
                throw new ProblemException("Cannot infer a schema, as the records have more than " + Names.MOST
                        + " different keys, nested ones included. Give a 'schema', with a MAP for each object whose"
                        + " keys are data.");
            }
            field = new Shape(totalFieldCount);
            fields.put(name, field);
        }
        return field;
    }
}
