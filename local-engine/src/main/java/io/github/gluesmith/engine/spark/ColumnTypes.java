package io.github.gluesmith.engine.spark;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A schema in the form that the plugin, which has no Spark, is sent. */
public final class ColumnTypes {

    private ColumnTypes() {}

    /** The types of the columns, by their names and in their order. */
    public static Map<String, String> of(StructType schema) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (StructField field : schema.fields()) {
            columns.put(field.name(), field.dataType().catalogString());
        }
        return columns;
    }
}
