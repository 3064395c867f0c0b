package io.github.gluesmith.rows.schema;

import java.util.Arrays;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A value whose type differs from row to row. As in Glue's {@code toDF()}, it is a struct with a field for each type, of
 * which one is set. The mark is on those fields, so that the elements of an array can be choices too.
 */
public final class Choices {

    private static final String KEY = "gluesmith.choice";
    private static final Metadata MARK =
            new MetadataBuilder().putBoolean(KEY, true).build();

    private Choices() {}

    /** A choice among {@code types}, by their names in Glue, such as "long" and "string". */
    public static StructType of(Map<String, DataType> types) {
        return new StructType(types.entrySet().stream()
                .map(type -> new StructField(type.getKey(), type.getValue(), true, MARK))
                .toArray(StructField[]::new));
    }

    public static boolean isChoice(DataType type) {
        return type instanceof StructType struct
                && struct.fields().length > 0
                && Arrays.stream(struct.fields())
                        .allMatch(field -> field.metadata().contains(KEY));
    }
}
