package io.github.gluesmith.rows.convert;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Choices;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A column of a new row, or a field of a new struct, that is made from one value of the old one.
 *
 * @param source the names that lead from the old row or struct to that value
 */
public record Derived(String name, Metadata metadata, List<String> source, Conversion conversion) {

    public Derived {
        source = List.copyOf(source);
    }

    /** {@code field} as it is. */
    public static Derived of(StructField field) {
        return new Derived(field.name(), field.metadata(), List.of(field.name()), Conversion.none(field.dataType()));
    }

    /** A column of {@code schema}, or a field within its structs, as it is. */
    public static Derived of(ColumnPath.Field found, StructType schema) {
        Derived value = of(schema.apply(found.names().get(0)));
        for (String name : found.names().subList(1, found.names().size())) {
            value = value.child(((StructType) value.type()).apply(name));
        }
        return value;
    }

    /** One field of this struct. A member that leaves its choice is a plain value. */
    public Derived child(StructField field) {
        if (Choices.isChoice(type()) || !conversion.changesNothing()) {
            Metadata own = Choices.isChoice(type()) ? Metadata.empty() : field.metadata();
            return new Derived(field.name(), own, source, conversion.then(Conversion.toField(field)));
        }
        List<String> deeper =
                Stream.concat(source.stream(), Stream.of(field.name())).toList();
        return new Derived(field.name(), field.metadata(), deeper, Conversion.none(field.dataType()));
    }

    public Derived named(String newName) {
        return new Derived(newName, metadata, source, conversion);
    }

    public Derived then(Conversion next) {
        return new Derived(name, metadata, source, conversion.then(next));
    }

    public DataType type() {
        return conversion.type();
    }

    /** This as a column of a row. */
    public Column column() {
        return from(ColumnPath::column);
    }

    /** As {@link #column()}, without the name. */
    public Column value() {
        return conversion.make().apply(sourceIn(ColumnPath::column));
    }

    /** Gives the fault of a row from what {@link #column()} made of it, unless nothing can go wrong. */
    public Optional<UnaryOperator<Column>> fault() {
        return conversion.fault().map(fault -> result -> fault.apply(sourceIn(ColumnPath::column), result));
    }

    public StructField field() {
        return new StructField(name, type(), true, metadata);
    }

    Column from(Function<String, Column> parent) {
        return conversion.make().apply(sourceIn(parent)).as(name, metadata);
    }

    Column sourceIn(Function<String, Column> parent) {
        Column value = parent.apply(source.get(0));
        for (String field : source.subList(1, source.size())) {
            value = value.getField(field);
        }
        return value;
    }
}
