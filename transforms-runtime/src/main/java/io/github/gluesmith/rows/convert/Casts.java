package io.github.gluesmith.rows.convert;

import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Casts that change no value, and that mean the same with ANSI mode on or off. A value that the new type can't hold is
 * a fault, where Spark would give null, cut it short, round it or fail.
 *
 * @param spellings says how text is read, as it does for a source
 */
public record Casts(Spellings spellings) {
    /**
     * The cast of the value at {@code path}.
     *
     * @throws ProblemException if no value of {@code from} can be one of {@code to}
     */
    public Conversion between(DataType from, DataType to, String path) {
        return find(from, to, path)
                .orElseThrow(() -> new ProblemException("Cannot cast '" + path + "' from " + GlueType.describe(from)
                        + " to " + GlueType.describe(to) + ". " + remedy(from, to, path)));
    }

    /** A cast that gives null where it fails, with the value and {@code complaint} as the reason. */
    static Conversion checked(DataType to, UnaryOperator<Column> make, String path, String complaint) {
        return Conversion.checked(to, make, path, value -> ComputedRejects.reason(value, complaint));
    }

    static Conversion plain(DataType to) {
        return Conversion.of(to, value -> value.cast(to));
    }

    private Optional<Conversion> find(DataType from, DataType to, String path) {
        if (Types.relaxed(from).equals(Types.relaxed(to))) {
            return Optional.of(Conversion.none(from));
        } else if (from instanceof NullType) {
            return Optional.of(plain(to));
        } else if (Choices.isChoice(from)) {
            return ofChoice((StructType) from, to, path);
        } else if (to instanceof StringType) {
            return Types.contains(from, Choices::isChoice)
                    ? Optional.empty()
                    : Optional.of(TextCasts.toText(from, path));
        } else if (from instanceof StringType) {
            return TextCasts.fromText(to, spellings, path);
        } else if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return find(source.elementType(), target.elementType(), path + FieldPath.ELEMENTS)
                    .map(Conversion::forElements);
        } else if (from instanceof MapType source
                && to instanceof MapType target
                && source.keyType().equals(target.keyType())) {
            return find(source.valueType(), target.valueType(), path).map(values -> values.forValues(target.keyType()));
        } else if (from instanceof StructType source && to instanceof StructType target) {
            return ofStruct(source, target, path);
        } else if (Types.isTime(from) && Types.isTime(to)) {
            return Optional.of(TimeCasts.create(from, to, spellings.zone(), path));
        } else if (from instanceof NumericType
                && Types.isTime(to)
                && !(to instanceof DateType)
                && spellings.hasEpochFormat()) {
            return TextCasts.fromText(to, spellings, path).map(TextCasts.toText(from, path)::then);
        }
        return NumberCasts.find(from, to, path);
    }

    /** A member that can't be cast is a fault of the rows that have it. */
    private Optional<Conversion> ofChoice(StructType choice, DataType to, String path) {
        List<Conversion> members = new ArrayList<>();
        boolean anyFits = false;
        for (StructField member : choice.fields()) {
            Optional<Conversion> cast = find(member.dataType(), to, path);
            anyFits |= cast.isPresent();
            members.add(Conversion.toField(member)
                    .then(cast.orElseGet(() -> checked(
                            to,
                            value -> lit(null).cast(to),
                            path,
                            "(" + member.name() + ") cannot be cast to " + to.sql() + "."))));
        }
        return anyFits ? Optional.of(Conversion.firstOf(members)) : Optional.empty();
    }

    /** Goes by name, where Spark goes by position. A new field is null, and none may be left out. */
    private Optional<Conversion> ofStruct(StructType from, StructType to, String path) {
        Map<String, StructField> left = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Arrays.stream(from.fields()).forEach(field -> left.put(field.name(), field));
        if (left.isEmpty()) {
            return Optional.empty();
        }
        List<Derived> fields = new ArrayList<>();
        for (StructField target : to.fields()) {
            StructField source = left.remove(target.name());
            if (source == null) {
                Conversion nothing =
                        Conversion.of(target.dataType(), any -> lit(null).cast(target.dataType()));
                fields.add(new Derived(target.name(), Metadata.empty(), List.of(from.fieldNames()[0]), nothing));
            } else {
                find(source.dataType(), target.dataType(), FieldPath.child(path, source.name()))
                        .ifPresent(cast -> fields.add(
                                Derived.of(source).named(target.name()).then(cast)));
            }
        }
        return left.isEmpty() && fields.size() == to.fields().length
                ? Optional.of(Conversion.ofFields(fields))
                : Optional.empty();
    }

    private static String remedy(DataType from, DataType to, String path) {
        if (from instanceof NumericType && Types.isTime(to)) {
            return "Cast it to a timestamp with 'timestampFormat' set to epoch_seconds, epoch_millis or epoch_micros, "
                    + "or use Map with timestamp_seconds or timestamp_millis.";
        } else if (from instanceof ArrayType && !(to instanceof ArrayType)) {
            return "To cast its elements, use ResolveChoice on " + path + FieldPath.ELEMENTS + ".";
        } else if (from instanceof StringType) {
            return "To parse JSON or CSV, use Unbox.";
        } else if (Types.contains(from, Choices::isChoice) && !Choices.isChoice(from)) {
            return "Resolve the choices within it first.";
        } else if (from instanceof StructType && to instanceof StructType) {
            return "The new type must have every field of the old one, with a type that it can be cast to.";
        }
        return "Compute the value with Map.";
    }
}
