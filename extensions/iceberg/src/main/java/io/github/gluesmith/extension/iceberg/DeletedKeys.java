package io.github.gluesmith.extension.iceberg;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.map;
import static org.apache.spark.sql.functions.struct;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.schema.Types;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The keys that merges have deleted, each with the version that did it, so that an older row which comes late can't
 * bring one back. They are kept on a branch of the table: no reader sees it, its upkeep spares it, and it goes with it.
 */
final class DeletedKeys {

    static final String BRANCH = "gluesmith_v1_deleted";

    private DeletedKeys() {}

    /** Keeps only the values of {@code mergeColumns}. Any other column is null, or a constant if it is required. */
    static Dataset<Row> toTombstones(Dataset<Row> deletes, Merge.Columns mergeColumns, Schema schema) {
        List<String> keptNames = mergeColumns.all().toList();
        return deletes.select(schema.columns().stream()
                .map(field -> keptNames.stream().anyMatch(field.name()::equalsIgnoreCase)
                        ? ColumnPath.column(field.name())
                        : createPlaceholder(field))
                .toArray(Column[]::new));
    }

    private static Column createPlaceholder(NestedField field) {
        Column value = field.isRequired() ? createZeroValue(field.type()) : lit(null);
        return value.cast(Types.relaxed(SparkSchemaUtil.convert(field.type()))).as(field.name());
    }

    private static Column createZeroValue(Type type) {
        return switch (type.typeId()) {
            case STRUCT ->
                struct(type.asStructType().fields().stream()
                        .map(DeletedKeys::createPlaceholder)
                        .toArray(Column[]::new));
            case LIST -> array();
            case MAP -> map();
            case STRING, BINARY -> lit("");
            case BOOLEAN -> lit(false);
            case DATE, TIMESTAMP -> lit("1970-01-01");
            default -> lit(0);
        };
    }
}
