package io.github.gluesmith.rows.spark;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.element_at;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.lit;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Limits predicate pushdown to an allow-list of types for each reader.
 *
 * <p>Readers and Spark's cache skip data by its minimum and maximum, which loses rows where those have another order or
 * precision than Spark's comparison. No format orders NaN and -0.0 as Spark does. ORC orders text by UTF-16 code units,
 * and ORC and Parquet can truncate a timestamp to milliseconds.
 *
 * <p>A value of such a type is wrapped in a barrier: an identity expression that no reader can translate. It also stops
 * the filters that Spark infers, needs no session setting, and leaves column and partition pruning intact.
 */
public final class Pushdown {

    /** Marks a projection below which no unsafe comparison can be pushed. */
    private static final TreeNodeTag<Boolean> BARRIER = new TreeNodeTag<>("gluesmith.pushdownBarrier");

    /** Marks a Parquet scan none of whose files stores timestamps in milliseconds. */
    private static final TreeNodeTag<Boolean> EXACT_TIMESTAMPS = new TreeNodeTag<>("gluesmith.exactTimestamps");

    private static final Set<DataType> INTEGRAL_TYPES = Set.of(
            DataTypes.BooleanType,
            DataTypes.ByteType,
            DataTypes.ShortType,
            DataTypes.IntegerType,
            DataTypes.LongType,
            DataTypes.DateType);
    private static final Predicate<DataType> SAFE_IN_ANY_READER =
            type -> INTEGRAL_TYPES.contains(type) || type instanceof DecimalType;
    private static final Predicate<DataType> SAFE_IN_PARQUET =
            SAFE_IN_ANY_READER.or(Set.of(DataTypes.StringType, DataTypes.BinaryType)::contains);
    private static final Predicate<DataType> SAFE_IN_CACHE =
            SAFE_IN_PARQUET.or(Set.of(DataTypes.TimestampType, DataTypes.TimestampNTZType)::contains);

    /** Formats with no statistics, whose readers evaluate a pushed filter as Spark does. */
    private static final Set<String> ROW_FORMATS = Set.of(PlanTrees.OWN_FORMAT, "csv", "json", "text", "avro");

    private static final Set<String> LEAVES_WITHOUT_PUSHDOWN =
            Set.of("LocalRelation", "OneRowRelation", "Range", "LogicalRDD", "ExternalRDD", "CTERelationRef");

    private Pushdown() {}

    /** {@code rows} with a barrier on each value that one of their readers could prune wrongly. */
    public static Rows restrictForReaders(Rows rows) {
        Predicate<DataType> isSafe = findSafeTypes(rows.data());
        return addBarriers(rows, isSafe, isSafe);
    }

    /** As {@link #restrictForReaders}, for rows that may also be cached, now or later. A cache prunes no nested field. */
    public static Rows restrict(Rows rows) {
        Predicate<DataType> isSafe = findSafeTypes(rows.data());
        return addBarriers(rows, isSafe.and(SAFE_IN_CACHE), isSafe);
    }

    /** As {@link #restrict(Rows)}, for one {@code operand} of a comparison over {@code data}. */
    public static Column restrictOperand(Dataset<Row> data, Column operand, DataType type) {
        return needsBarrier(type, findSafeTypes(data).and(SAFE_IN_CACHE)) ? addBarrier(operand, type) : operand;
    }

    /** Allows timestamp comparisons for {@code parquetScan}, whose footers show that none would be truncated. */
    public static void allowTimestamps(Dataset<Row> parquetScan) {
        PlanTrees.listNodes(parquetScan.queryExecution().analyzed(), node -> false).stream()
                .filter(LeafNode.class::isInstance)
                .forEach(leaf -> leaf.setTagValue(EXACT_TIMESTAMPS, true));
    }

    private static Predicate<DataType> findSafeTypes(Dataset<Row> data) {
        List<LogicalPlan> nodes = PlanTrees.listNodes(
                data.queryExecution().analyzed(),
                node -> node.getTagValue(BARRIER).isDefined());
        return nodes.stream()
                .filter(LeafNode.class::isInstance)
                .map(Pushdown::getSafeTypes)
                .distinct()
                .reduce(Predicate::and)
                .<Predicate<DataType>>map(
                        isSafe -> nodes.stream().anyMatch(node -> projectsUnsafeComparison(node, isSafe))
                                ? type -> false
                                : isSafe)
                .orElse(type -> true);
    }

    /** Spark inlines a computed column, so a filter on {@code x > 10 AS flag} pushes down the comparison of x. */
    private static boolean projectsUnsafeComparison(LogicalPlan node, Predicate<DataType> isSafe) {
        return Plans.expressions(node)
                .filter(Alias.class::isInstance)
                .anyMatch(column ->
                        column.exists(part -> part instanceof org.apache.spark.sql.catalyst.expressions.Predicate
                                && part.exists(operand -> operand instanceof Attribute
                                        && needsBarrier(operand.dataType(), isSafe.and(SAFE_IN_CACHE)))));
    }

    private static Predicate<DataType> getSafeTypes(LogicalPlan leaf) {
        String format = PlanTrees.getFormat(leaf);
        if (LEAVES_WITHOUT_PUSHDOWN.contains(leaf.nodeName()) || ROW_FORMATS.contains(format)) {
            return type -> true;
        }
        return switch (format) {
            case "parquet" -> leaf.getTagValue(EXACT_TIMESTAMPS).isDefined() ? SAFE_IN_CACHE : SAFE_IN_PARQUET;
            // Iceberg stores every timestamp in microseconds.
            case "iceberg/parquet", "iceberg/avro" -> SAFE_IN_CACHE;
            default -> SAFE_IN_ANY_READER;
        };
    }

    private static Rows addBarriers(Rows rows, Predicate<DataType> isSafeColumn, Predicate<DataType> isSafeField) {
        StructField[] fields = rows.schema().fields();
        Map<String, Column> barriers = new LinkedHashMap<>();
        for (StructField field : fields) {
            Predicate<DataType> isSafe = field.dataType() instanceof StructType ? isSafeField : isSafeColumn;
            if (needsBarrier(field.dataType(), isSafe) && hasUniqueName(field, fields)) {
                Column value = addNestedBarriers(ColumnPath.column(field.name()), field.dataType(), isSafe);
                barriers.put(field.name(), value.as(field.name(), field.metadata()));
            }
        }
        if (barriers.isEmpty()) {
            return rows;
        }
        Rows restricted = rows.change(data -> data.withColumns(barriers));
        restricted.data().queryExecution().analyzed().setTagValue(BARRIER, true);
        return restricted;
    }

    /** No condition can refer to a column whose name is ambiguous. */
    private static boolean hasUniqueName(StructField field, StructField[] fields) {
        return Arrays.stream(fields)
                        .filter(other -> other.name().equalsIgnoreCase(field.name()))
                        .count()
                == 1;
    }

    /** Readers take no comparison of an array, a map or a type that has no order. */
    private static boolean needsBarrier(DataType type, Predicate<DataType> isSafe) {
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields()).anyMatch(field -> needsBarrier(field.dataType(), isSafe));
        }
        return !isSafe.test(type)
                && !(type instanceof ArrayType || type instanceof NullType)
                && RowOrdering.isOrderable(type);
    }

    /** Replaces only the unsafe fields of a struct, so that its other fields are still pruned and pushed down. */
    private static Column addNestedBarriers(Column value, DataType type, Predicate<DataType> isSafe) {
        if (!(type instanceof StructType struct) || !keepsTypeWhenRebuilt(struct)) {
            return addBarrier(value, type);
        }
        Column result = value;
        for (StructField field : struct.fields()) {
            if (needsBarrier(field.dataType(), isSafe)) {
                result = result.withField(
                        ColumnPath.quoted(field.name()),
                        addNestedBarriers(value.getField(field.name()), field.dataType(), isSafe));
            }
        }
        return result;
    }

    /** {@code withField} drops a field's metadata and NOT NULL, and matches its name in any case. */
    private static boolean keepsTypeWhenRebuilt(StructType struct) {
        StructField[] fields = struct.fields();
        return Arrays.stream(fields)
                .allMatch(field ->
                        field.nullable() && field.metadata().equals(Metadata.empty()) && hasUniqueName(field, fields));
    }

    /** {@code greatest} skips nulls, so it compares nothing. It refuses a struct that contains a map. */
    private static Column addBarrier(Column value, DataType type) {
        return type instanceof StructType
                ? element_at(array(value), 1)
                : greatest(value, lit(null).cast(type));
    }
}
