package io.github.gluesmith.rows.convert;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.filter;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.map_values;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.transform_values;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.zip_with;

import io.github.gluesmith.rows.errors.ComputedRejects;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * How one value is made of another.
 *
 * @param type the type of the result
 * @param fault gives, for a value and what was made of it, the {@link ComputedRejects#fault} or null. It is absent
 *     where nothing can go wrong. Since it looks at the result, costly work is done once for a good value.
 */
public record Conversion(DataType type, UnaryOperator<Column> make, Optional<BinaryOperator<Column>> fault) {

    private static final UnaryOperator<Column> SAME = UnaryOperator.identity();

    /** Leaves a value of {@code type} as it is. */
    public static Conversion none(DataType type) {
        return of(type, SAME);
    }

    /** One that works for every value. */
    public static Conversion of(DataType type, UnaryOperator<Column> make) {
        return new Conversion(type, make, Optional.empty());
    }

    /**
     * One that gives null for a value that it can't take.
     *
     * @param path names the value in error records
     * @param reason says why a value became null, or is null if the value stands for null
     */
    public static Conversion checked(
            DataType type, UnaryOperator<Column> make, String path, UnaryOperator<Column> reason) {
        return new Conversion(type, make, Optional.of((value, result) -> {
            Column why = reason.apply(value);
            return when(result.isNull().and(value.isNotNull()), ComputedRejects.fault(why.isNotNull(), lit(path), why));
        }));
    }

    /** Makes a struct of {@code fields} from another struct, and null from null. */
    public static Conversion ofFields(List<Derived> fields) {
        return new Conversion(
                new StructType(fields.stream().map(Derived::field).toArray(StructField[]::new)),
                value -> when(
                        value.isNotNull(),
                        struct(fields.stream()
                                .map(field -> field.from(value::getField))
                                .toArray(Column[]::new))),
                firstFault(fields.stream()
                        .flatMap(field -> field.conversion().fault().stream()
                                .<BinaryOperator<Column>>map(fault -> (value, result) ->
                                        fault.apply(field.sourceIn(value::getField), result.getField(field.name()))))
                        .toList()));
    }

    /** Takes the one of {@code alternatives} that gives a value. They all have the same type. */
    static Conversion firstOf(List<Conversion> alternatives) {
        return new Conversion(
                alternatives.get(0).type,
                value -> coalesce(alternatives.stream()
                        .map(each -> each.make.apply(value))
                        .toArray(Column[]::new)),
                firstFault(alternatives.stream()
                        .flatMap(each -> each.fault.stream())
                        .toList()));
    }

    /** Takes one field of a struct. */
    static Conversion toField(StructField field) {
        // Spark would hand a bare field's metadata on, and with it the mark of a choice.
        return of(field.dataType(), value -> coalesce(value.getField(field.name())));
    }

    public Conversion then(Conversion next) {
        if (changesNothing() || next.changesNothing()) {
            return next.changesNothing() ? this : next;
        }
        Stream<BinaryOperator<Column>> own =
                fault.stream().map(first -> (value, result) -> first.apply(value, make.apply(value)));
        Stream<BinaryOperator<Column>> later =
                next.fault.stream().map(second -> (value, result) -> second.apply(make.apply(value), result));
        return new Conversion(
                next.type,
                value -> next.make.apply(make.apply(value)),
                firstFault(Stream.concat(own, later).toList()));
    }

    /** This conversion for each element of an array. */
    public Conversion forElements() {
        return new Conversion(
                DataTypes.createArrayType(type),
                changesNothing() ? SAME : array -> transform(array, element -> make.apply(element)),
                fault.map(each -> (array, result) -> firstFaultIn(array, result, each)));
    }

    /** This conversion for each value of a map. */
    Conversion forValues(DataType keyType) {
        return new Conversion(
                DataTypes.createMapType(keyType, type),
                map -> transform_values(map, (key, value) -> make.apply(value)),
                fault.map(each -> (map, result) -> firstFaultIn(map_values(map), map_values(result), each)));
    }

    boolean changesNothing() {
        return make.equals(SAME);
    }

    private static Column firstFaultIn(Column array, Column result, BinaryOperator<Column> each) {
        return get(filter(zip_with(array, result, each::apply), found -> found.isNotNull()), lit(0));
    }

    private static Optional<BinaryOperator<Column>> firstFault(List<BinaryOperator<Column>> faults) {
        if (faults.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of((value, result) -> coalesce(
                faults.stream().map(fault -> fault.apply(value, result)).toArray(Column[]::new)));
    }
}
