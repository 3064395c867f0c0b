package io.github.gluesmith.transform.convert;

import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.convert.Casts;
import io.github.gluesmith.rows.convert.Conversion;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.convert.GlueType;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * One action of {@link ResolveChoice}. A plain value counts as a choice of its one type, so that an action gives the
 * same names on a day when the data has no mix of types.
 */
record Resolution(Kind kind, Optional<GlueType> type, Position position) {

    static final ValueType<Resolution> TYPE = ValueType.SCALAR.map(Resolution::parse);

    enum Kind {
        CAST,
        PROJECT,
        MAKE_COLS,
        MAKE_STRUCT,
        MATCH_CATALOG
    }

    /** What takes the place of {@code field}, which is at {@code path}. */
    List<Derived> applyTo(Derived field, String path, Casts casts) {
        return switch (kind) {
            case CAST -> List.of(cast(field, path, casts));
            case PROJECT -> List.of(cast(projected(field, path), path, casts));
            // An element of an array has no room for several fields.
            case MAKE_COLS ->
                path.endsWith(FieldPath.ELEMENTS)
                        ? List.of(asStruct(field))
                        : members(field).stream()
                                .map(member -> member.named(field.name() + "_" + member.name()))
                                .toList();
            case MAKE_STRUCT -> List.of(asStruct(field));
            case MATCH_CATALOG -> throw new IllegalStateException("Each field has its own type in the table");
        };
    }

    private Derived cast(Derived field, String path, Casts casts) {
        return field.then(casts.between(field.type(), type.orElseThrow().forValueOf(field.type()), path));
    }

    private Derived projected(Derived field, String path) {
        return members(field).stream()
                .filter(member -> type.orElseThrow().matches(member.type()))
                .findFirst()
                .orElseThrow(() -> new ProblemException("Cannot project '" + path + "' to " + type.orElseThrow()
                        + ": it is " + GlueType.describe(field.type())
                        + ", so every value would be lost. Name one of its types, or use cast."))
                .named(field.name());
    }

    private static Derived asStruct(Derived field) {
        List<Derived> members = members(Derived.of(field.field()));
        StructType type = new StructType(members.stream().map(Derived::field).toArray(StructField[]::new));
        return field.then(Conversion.of(
                type,
                value -> when(
                        value.isNotNull(),
                        struct(members.stream()
                                .map(member ->
                                        member.conversion().make().apply(value).as(member.name()))
                                .toArray(Column[]::new)))));
    }

    private static List<Derived> members(Derived field) {
        return Choices.isChoice(field.type())
                ? Arrays.stream(((StructType) field.type()).fields())
                        .map(field::child)
                        .toList()
                : List.of(field.named(GlueType.nameOf(field.type())));
    }

    private static Resolution parse(Scalar action) {
        String[] parts = action.text().split(":", 2);
        Kind kind = ValueType.oneOf(Kind.class).read(action.withText(parts[0].strip()));
        boolean takesType = kind == Kind.CAST || kind == Kind.PROJECT;
        if (takesType != (parts.length == 2)) {
            throw new ProblemException("Cannot read the action " + action.summary() + ". Write " + parts[0]
                    + (takesType ? ":long, or another type." : " alone."));
        }
        return new Resolution(
                kind,
                takesType ? Optional.of(GlueType.TYPE.read(action.withText(parts[1]))) : Optional.empty(),
                action.position());
    }
}
