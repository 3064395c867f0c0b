package io.github.gluesmith.io;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** How the columns of files are matched with each other, with a declared schema and with what a format can hold. */
public final class Columns {

    private Columns() {}

    public static Set<String> keys(Collection<String> names) {
        return names.stream().map(Names::key).collect(toSet());
    }

    /** The first of each name among {@code fields}. */
    public static StructType distinct(Stream<StructField> fields) {
        Map<String, StructField> first = new LinkedHashMap<>();
        fields.forEach(field -> first.putIfAbsent(Names.key(field.name()), field));
        return new StructType(first.values().toArray(StructField[]::new));
    }

    /** The field of that name, letter case aside. */
    public static Optional<StructField> find(StructType struct, String name) {
        String key = Names.key(name);
        return Arrays.stream(struct.fields())
                .filter(field -> Names.key(field.name()).equals(key))
                .findFirst();
    }

    public static StructField text(String name) {
        return DataTypes.createStructField(name, DataTypes.StringType, true);
    }

    /** {@code type} as it is read: anything may be null, and CHAR and VARCHAR are strings. */
    public static DataType relaxed(DataType type) {
        if (type instanceof StructType struct) {
            return relaxed(struct);
        } else if (type instanceof ArrayType array) {
            return DataTypes.createArrayType(relaxed(array.elementType()));
        } else if (type instanceof MapType map) {
            return DataTypes.createMapType(relaxed(map.keyType()), relaxed(map.valueType()));
        }
        return type instanceof CharType || type instanceof VarcharType ? DataTypes.StringType : type;
    }

    public static StructType relaxed(StructType struct) {
        return new StructType(Arrays.stream(struct.fields())
                .map(field -> new StructField(field.name(), relaxed(field.dataType()), true, field.metadata()))
                .toArray(StructField[]::new));
    }

    /** Refuses a file that has a column of {@code schema} neither among {@code present} nor as a folder. */
    public static void requireAll(StructType schema, SourceFile file, Collection<String> present) {
        Set<String> keys = new HashSet<>(keys(present));
        keys.addAll(keys(file.partitions().keySet()));
        for (String name : schema.fieldNames()) {
            if (!keys.contains(Names.key(name))) {
                throw new ProblemException(
                        "Cannot find column " + Hints.quote(name) + " in " + file.name() + ", which has "
                                + Hints.quote(Hints.list(present))
                                + ". Mend the file or the 'schema', or set 'allowMissingColumns: true' to read it as null.");
            }
        }
    }

    /** The refusal of a source that has nothing to learn its columns from. */
    public static ProblemException unknown(SourceFiles files) {
        return new ProblemException("Cannot tell the columns, as there is no record with any in "
                + Hints.list(files.files().stream().map(SourceFile::name).toList())
                + ". If the source may be empty, give it a 'schema'.");
    }

    /** Refuses a column that is, or has within it, a type that {@code format} doesn't hold. */
    public static void requireTypes(StructType schema, String format, Predicate<DataType> holds, String remedy) {
        for (StructField field : schema.fields()) {
            if (!parts(relaxed(field.dataType())).allMatch(holds)) {
                throw new ProblemException(format + " cannot hold column " + Hints.quote(field.name()) + " of type "
                        + field.dataType().sql() + ". " + remedy);
            }
        }
    }

    /** Refuses a column that is or contains a choice, for a {@code target} whose columns have one type each. */
    public static void requireNoChoice(StructType schema, String target) {
        for (StructField field : schema.fields()) {
            if (parts(field.dataType()).anyMatch(Choices::isChoice)) {
                throw new ProblemException(target + " cannot hold column " + Hints.quote(field.name())
                        + ", which has values of several types. Add a ResolveChoice step, such as one with"
                        + " 'choice: cast:string' or 'choice: make_struct'.");
            }
        }
    }

    /** {@code type}, and every type within it. */
    public static Stream<DataType> parts(DataType type) {
        Stream<DataType> inner = Stream.empty();
        if (type instanceof StructType struct) {
            inner = Arrays.stream(struct.fields()).map(StructField::dataType);
        } else if (type instanceof ArrayType array) {
            inner = Stream.of(array.elementType());
        } else if (type instanceof MapType map) {
            inner = Stream.of(map.keyType(), map.valueType());
        }
        return Stream.concat(Stream.of(type), inner.flatMap(Columns::parts));
    }
}
