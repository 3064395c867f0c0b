package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns and nested fields that a table lacks for some rows. Adding them is the only change that we make. */
final class NewColumns {

    /** With no {@code parent} for a top-level column. */
    private record Addition(@Nullable String parent, StructField field) {}

    private final Schema stored;
    private final boolean allowsMissing;
    private final TableName table;
    private final List<Addition> additions = new ArrayList<>();
    private final Problems problems = new Problems();

    /** Refuses every other difference, which would lose values or break the table's readers. */
    NewColumns(StructType given, Schema stored, boolean allowsMissing, TableName table) {
        this.stored = stored;
        this.allowsMissing = allowsMissing;
        this.table = table;
        compare(given, stored.columns(), null);
        problems.throwIfErrors();
    }

    void addTo(Table target) {
        if (!additions.isEmpty()) {
            UpdateSchema update = target.updateSchema();
            for (Addition added : additions) {
                Type type = SparkSchemaUtil.convert(Types.relaxed(added.field().dataType()));
                update.addColumn(added.parent(), added.field().name(), type);
            }
            update.commit();
        }
    }

    private void compare(StructType given, List<NestedField> fields, @Nullable String parent) {
        Map<String, NestedField> unmatched = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        fields.forEach(field -> unmatched.put(field.name(), field));
        for (StructField field : given.fields()) {
            Optional.ofNullable(unmatched.remove(field.name()))
                    .ifPresentOrElse(
                            match -> compare(field.dataType(), match),
                            () -> additions.add(new Addition(parent, field)));
        }
        for (NestedField missing : unmatched.values()) {
            if (missing.isRequired() || !allowsMissing) {
                problems.error(
                        Position.NONE,
                        "The rows lack the column " + Hints.quote(name(missing)) + " of " + table + ". Add it to them"
                                + (missing.isRequired()
                                        ? ", as the table requires it."
                                        : ", drop it from the table, or set 'allowMissingColumns: true'."));
            }
        }
    }

    private void compare(DataType given, NestedField field) {
        Type type = field.type();
        if (given instanceof StructType struct && type.isStructType()) {
            compare(struct, type.asStructType().fields(), name(field));
        } else if (given instanceof ArrayType array && type.isListType()) {
            compare(array.elementType(), type.asListType().fields().get(0));
        } else if (given instanceof MapType map && type.isMapType()) {
            requireFit(map.keyType(), type.asMapType().fields().get(0));
            compare(map.valueType(), type.asMapType().fields().get(1));
        } else {
            requireFit(given, field);
        }
    }

    private void requireFit(DataType given, NestedField field) {
        DataType type = SparkSchemaUtil.convert(field.type());
        // Spark sees these as text and bytes, and would find a value that doesn't fit only after the run's commit.
        if (field.type().typeId() == Type.TypeID.UUID || field.type().typeId() == Type.TypeID.FIXED) {
            problems.error(
                    Position.NONE,
                    "Cannot write the column " + Hints.quote(name(field)) + " of " + table + ", which is "
                            + field.type() + ". Make it a string or binary column.");
        } else if (!TableColumns.fitsInto(given, type)) {
            problems.error(
                    Position.NONE,
                    "The column " + Hints.quote(name(field)) + " is " + given.sql() + " in the rows, but " + type.sql()
                            + " in " + table + ". Cast it, or alter the table first.");
        }
    }

    private String name(NestedField field) {
        return stored.findColumnName(field.fieldId());
    }
}
