package io.github.gluesmith.rows.schema;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VarcharType;

/** Questions about Spark's data types that reach into structs, arrays and maps. */
public final class Types {

    private Types() {}

    /** Whether Spark can group and sort by values of this type. */
    public static boolean isComparable(DataType type) {
        return !contains(type, MapType.class::isInstance);
    }

    /** Whether {@code type} is no struct, array or map. */
    public static boolean isSingleValue(DataType type) {
        return !(type instanceof StructType || type instanceof ArrayType || type instanceof MapType);
    }

    /** Whether {@code type} is TINYINT, SMALLINT, INT or BIGINT. */
    public static boolean isWhole(DataType type) {
        return type instanceof ByteType
                || type instanceof ShortType
                || type instanceof IntegerType
                || type instanceof LongType;
    }

    /** Whether {@code type} is a date, or a timestamp with or without a zone. */
    public static boolean isTime(DataType type) {
        return type instanceof DateType || type instanceof TimestampType || type instanceof TimestampNTZType;
    }

    /** {@code type}, and every type within it. */
    public static Stream<DataType> parts(DataType type) {
        return Stream.concat(Stream.of(type), children(type).flatMap(Types::parts));
    }

    /** Whether {@code type}, or any type inside it, passes {@code test}. */
    public static boolean contains(DataType type, Predicate<DataType> test) {
        return parts(type).anyMatch(test);
    }

    /** A name that two of the struct's fields have, letter case aside. */
    public static Optional<String> repeatedName(StructType struct) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return Arrays.stream(struct.fieldNames())
                .filter(name -> !seen.add(name))
                .findFirst();
    }

    /** Whether Spark has a type for the values of both that changes none of them, with ANSI mode on or off. */
    public static boolean fitTogether(DataType a, DataType b) {
        if (relaxed(a).equals(relaxed(b)) || a.equals(DataTypes.NullType) || b.equals(DataTypes.NullType)) {
            return true;
        }
        return exactDigits(a)
                .flatMap(first -> exactDigits(b)
                        .map(second -> Math.max(first.precision() - first.scale(), second.precision() - second.scale())
                                + Math.max(first.scale(), second.scale())))
                .filter(digits -> digits <= DecimalType.MAX_PRECISION())
                .isPresent();
    }

    /** {@code type} with nulls allowed everywhere, and no metadata. */
    public static DataType relaxed(DataType type) {
        return nullable(type, metadata -> Metadata.empty());
    }

    /** {@code type} as it is read from files: anything may be null, and CHAR and VARCHAR are strings. */
    public static DataType asRead(DataType type) {
        return nullable(withoutLengths(type), UnaryOperator.identity());
    }

    /** As {@link #asRead(DataType)}. */
    public static StructType asRead(StructType struct) {
        return (StructType) asRead((DataType) struct);
    }

    /** Spark's plans have no CHAR or VARCHAR, which people paste from a database's DDL. */
    static DataType withoutLengths(DataType type) {
        if (type instanceof StructType struct) {
            return withFields(
                    struct,
                    field -> new StructField(
                            field.name(), withoutLengths(field.dataType()), field.nullable(), field.metadata()));
        } else if (type instanceof ArrayType array) {
            return new ArrayType(withoutLengths(array.elementType()), array.containsNull());
        } else if (type instanceof MapType map) {
            return new MapType(withoutLengths(map.keyType()), withoutLengths(map.valueType()), map.valueContainsNull());
        }
        return type instanceof CharType || type instanceof VarcharType ? DataTypes.StringType : type;
    }

    /** A decimal type that holds every value of a whole-number or decimal type. */
    public static Optional<DecimalType> exactDigits(DataType type) {
        if (isWhole(type)) {
            return Optional.of(new DecimalType(20, 0));
        }
        return type instanceof DecimalType decimal ? Optional.of(decimal) : Optional.empty();
    }

    private static DataType nullable(DataType type, UnaryOperator<Metadata> kept) {
        if (type instanceof StructType struct) {
            return withFields(
                    struct,
                    field -> new StructField(
                            field.name(), nullable(field.dataType(), kept), true, kept.apply(field.metadata())));
        } else if (type instanceof ArrayType array) {
            return new ArrayType(nullable(array.elementType(), kept), true);
        } else if (type instanceof MapType map) {
            return new MapType(nullable(map.keyType(), kept), nullable(map.valueType(), kept), true);
        }
        return type;
    }

    private static StructType withFields(StructType struct, UnaryOperator<StructField> change) {
        return new StructType(Arrays.stream(struct.fields()).map(change).toArray(StructField[]::new));
    }

    private static Stream<DataType> children(DataType type) {
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields()).map(StructField::dataType);
        } else if (type instanceof ArrayType array) {
            return Stream.of(array.elementType());
        } else if (type instanceof MapType map) {
            return Stream.of(map.keyType(), map.valueType());
        }
        return Stream.empty();
    }
}
