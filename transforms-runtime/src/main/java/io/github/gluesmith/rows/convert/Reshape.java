package io.github.gluesmith.rows.convert;

import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Drops, renames or converts fields wherever they are in a row's structs and arrays. Maps are not entered. */
public final class Reshape {

    /** Decides what becomes of each field, and of the elements of each array, from the inside out. */
    @FunctionalInterface
    public interface Edit {

        /**
         * What takes the place of {@code field}: nothing, itself, or other fields. An element can't become several.
         *
         * @param path as {@link FieldPath.Found#path} spells it
         */
        List<Derived> apply(String path, Derived field);
    }

    private Reshape() {}

    /** The new columns. A struct that is left with no field goes too, as no columnar format can hold it. */
    public static List<Derived> of(StructType schema, Edit edit) {
        return fields(schema, "", edit);
    }

    /** {@code rows} after an edit that can't fail. */
    public static Rows apply(Rows rows, Edit edit) {
        return rows.select(of(rows.schema(), edit).stream().map(Derived::column).toList());
    }

    /** An edit that keeps what {@code test} accepts. */
    public static Edit keeping(Predicate<String> test) {
        return (path, field) -> test.test(path) ? List.of(field) : List.of();
    }

    /** Refuses {@code fields} if one would hide another. */
    public static List<Derived> distinct(List<Derived> fields) {
        Types.repeatedName(new StructType(fields.stream().map(Derived::field).toArray(StructField[]::new)))
                .ifPresent(name -> {
                    throw new ProblemException("Two fields would be named " + Hints.quote(name)
                            + ", letter case aside. Rename or drop one of them first.");
                });
        return fields;
    }

    private static List<Derived> fields(StructType struct, String parent, Edit edit) {
        List<Derived> fields = Arrays.stream(struct.fields())
                .flatMap(field -> edited(Derived.of(field), FieldPath.child(parent, field.name()), edit).stream())
                .toList();
        return areAsIn(struct, fields) ? fields : distinct(fields);
    }

    private static List<Derived> edited(Derived value, String path, Edit edit) {
        if (value.type() instanceof StructType struct && struct.fields().length > 0) {
            List<Derived> fields = fields(struct, path, edit);
            return fields.isEmpty()
                    ? List.of()
                    : edit.apply(path, areAsIn(struct, fields) ? value : value.then(Conversion.ofFields(fields)));
        } else if (value.type() instanceof ArrayType array) {
            Derived element = Derived.of(DataTypes.createStructField(value.name(), array.elementType(), true));
            return edited(element, path + FieldPath.ELEMENTS, edit).stream()
                    .flatMap(made ->
                            edit.apply(path, value.then(made.conversion().forElements())).stream())
                    .toList();
        }
        return edit.apply(path, value);
    }

    private static boolean areAsIn(StructType struct, List<Derived> fields) {
        return fields.equals(Arrays.stream(struct.fields()).map(Derived::of).toList());
    }
}
