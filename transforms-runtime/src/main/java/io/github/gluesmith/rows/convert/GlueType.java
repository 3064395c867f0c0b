package io.github.gluesmith.rows.convert;

import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** A type as a user names it: by one of Glue's names, such as {@code long} or {@code struct}, or in Spark DDL. */
public final class GlueType {

    public static final ValueType<GlueType> TYPE = ValueType.SCALAR.map(GlueType::parse);

    /** Glue's names, other than those that Spark also has. Each stands for a whole family of Spark's types. */
    private static final List<String> FAMILIES = List.of("decimal", "array", "map", "struct", "choice", "null");

    private static final List<String> PLAIN = List.of(
            "string", "long", "int", "short", "byte", "double", "float", "boolean", "date", "timestamp", "binary");

    private final Scalar text;
    private final Optional<DataType> exact;

    private GlueType(Scalar text, Optional<DataType> exact) {
        this.text = text;
        this.exact = exact;
    }

    /** Glue's name for {@code type}. */
    public static String nameOf(DataType type) {
        if (type instanceof DecimalType || type instanceof NullType) {
            return type instanceof NullType ? "null" : "decimal";
        }
        return Choices.isChoice(type) ? "choice" : type instanceof IntegerType ? "int" : type.typeName();
    }

    /** {@code type} for a message, in words that this class takes. */
    public static String describe(DataType type) {
        if (Choices.isChoice(type)) {
            return "a choice of " + Hints.list(List.of(((StructType) type).fieldNames()));
        }
        return PLAIN.contains(nameOf(type)) ? nameOf(type) : type.simpleString();
    }

    /** Whether this names {@code type}. Whole numbers of any width match, since Glue reads as int what is long here. */
    public boolean matches(DataType type) {
        return exact.map(own ->
                        Types.relaxed(own).equals(Types.relaxed(type)) || (Types.isWhole(own) && Types.isWhole(type)))
                .orElseGet(() -> nameOf(type).equals(name(text)));
    }

    /** The type to give a value that is now of {@code source}. */
    public DataType forValueOf(DataType source) {
        return exact.orElseGet(() -> {
            if (matches(source)) {
                return source;
            } else if (name(text).equals("decimal")) {
                return DataTypes.createDecimalType(10, 2);
            }
            throw new ProblemException(
                    position(),
                    "Cannot make " + text.summary() + " of " + describe(source)
                            + ". Name the whole type, as in array<long> or struct<w: int, h: int>.");
        });
    }

    public Position position() {
        return text.position();
    }

    @Override
    public String toString() {
        return text.text();
    }

    private static GlueType parse(Scalar text) {
        if (FAMILIES.contains(name(text))) {
            return new GlueType(text, Optional.empty());
        }
        Optional<StructType> parsed = new Problems().attempt(() -> SchemaText.TYPE.read(Scalar.of("x " + text.text())));
        StructType column = parsed.filter(schema -> schema.fields().length == 1)
                .orElseThrow(() -> new ProblemException(
                        text.position(),
                        "Unknown type " + text.summary() + ". "
                                + Hints.suggest(
                                        text.text(),
                                        Stream.concat(PLAIN.stream(), FAMILIES.stream())
                                                .toList())));
        return new GlueType(text, Optional.of(column.fields()[0].dataType()));
    }

    private static String name(Scalar text) {
        return text.text().strip().toLowerCase(Locale.ROOT);
    }
}
