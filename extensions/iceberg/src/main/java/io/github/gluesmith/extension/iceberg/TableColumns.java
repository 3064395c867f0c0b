package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** How Spark's columns become a table's, and the table's a source's. */
final class TableColumns {

    private static final List<DataType> WHOLE_NUMBERS =
            List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);
    private static final List<DataType> FRACTIONS = List.of(DataTypes.FloatType, DataTypes.DoubleType);
    private static final List<DataType> TIMES = List.of(DataTypes.TimestampType, DataTypes.TimestampNTZType);
    private static final List<DataType> OTHERS =
            List.of(DataTypes.StringType, DataTypes.BooleanType, DataTypes.BinaryType, DataTypes.DateType);

    private TableColumns() {}

    /** The schema of a new table for these columns. All may be null, as a later run's rows can't be foreseen. */
    static Schema schemaFor(StructType columns) {
        Columns.requireTypes(columns, "Iceberg", TableColumns::isHeld, "Cast it to another type, or drop it.");
        for (String name : columns.fieldNames()) {
            if (MetadataColumns.isMetadataColumn(name)) {
                throw new ProblemException(
                        "Iceberg keeps the column name " + Hints.quote(name) + " for itself. Rename the column.");
            }
        }
        return SparkSchemaUtil.convert((StructType) Types.relaxed(columns));
    }

    /** The rows with exactly the table's columns and types, and with {@link Merge#DELETES} if they have it. */
    static Dataset<Row> align(Dataset<Row> rows, Schema table) {
        StructType columns = (StructType) Types.relaxed(SparkSchemaUtil.convert(table));
        return rows.to(
                List.of(rows.columns()).contains(Merge.DELETES)
                        ? columns.add(Merge.DELETES, DataTypes.BooleanType)
                        : columns);
    }

    /** The {@code declared} columns of a table's rows. */
    static Dataset<Row> select(Dataset<Row> rows, StructType declared, TableName table) {
        Problems problems = new Problems();
        for (StructField field : declared.fields()) {
            problems.check(() -> requireReadable(List.of(field.name()), field.dataType(), rows.schema(), table));
        }
        problems.throwIfErrors();
        return rows.to((StructType) Types.relaxed(declared));
    }

    /** Whether every value of one type is the same in the other. A job's session is in UTC, so times are. */
    static boolean fitsInto(DataType from, DataType to) {
        if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
            return wide.isWiderThan(narrow);
        }
        return Types.relaxed(from).equals(Types.relaxed(to))
                || (TIMES.contains(from) && TIMES.contains(to))
                || Stream.of(WHOLE_NUMBERS, FRACTIONS)
                        .anyMatch(family -> family.contains(from) && family.indexOf(from) < family.indexOf(to));
    }

    private static void requireReadable(List<String> names, DataType declared, StructType stored, TableName table) {
        ColumnPath.Field field = new ColumnPath(names, Position.NONE).resolve(stored, table.toString());
        if (declared instanceof StructType struct) {
            for (StructField inner : struct.fields()) {
                List<String> path =
                        Stream.concat(names.stream(), Stream.of(inner.name())).toList();
                requireReadable(path, inner.dataType(), stored, table);
            }
        } else if (!fitsInto(field.type(), declared)) {
            throw new ProblemException("The column '" + field + "' of " + table + " is "
                    + field.type().sql() + ", but the source declares " + declared.sql()
                    + ". Change its schema to match.");
        }
    }

    private static boolean isHeld(DataType type) {
        return type instanceof StructType struct
                ? struct.fields().length > 0 && Types.repeatedName(struct).isEmpty()
                : !Types.isSingleValue(type)
                        || type instanceof DecimalType
                        || Stream.of(WHOLE_NUMBERS, FRACTIONS, TIMES, OTHERS).anyMatch(family -> family.contains(type));
    }
}
