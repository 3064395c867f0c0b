package io.github.gluesmith.io.columnar;

import io.github.gluesmith.rows.schema.Types;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/**
 * Combines a Parquet file's physical schema with the Spark schema in its footer. Other tools copy that entry unchanged
 * when they rewrite a file, so it only adds what Parquet cannot express, and only to fields that still match.
 */
final class ParquetSchemas {

    private ParquetSchemas() {}

    static StructType mergeSparkSchema(StructType physical, @Nullable String sparkSchemaJson) {
        if (sparkSchemaJson == null) {
            return physical;
        }
        DataType recorded;
        try {
            recorded = DataType.fromJson(sparkSchemaJson);
        } catch (Exception unknownTypeOrSyntax) {
            // Another Spark version wrote it. The physical schema is complete without it.
            return physical;
        }
        return (StructType) mergeType(physical, recorded);
    }

    private static DataType mergeType(DataType physical, DataType recorded) {
        if (physical instanceof StructType struct && recorded instanceof StructType recordedStruct) {
            Map<String, StructField> recordedFields = new HashMap<>();
            Arrays.stream(recordedStruct.fields()).forEach(field -> recordedFields.put(field.name(), field));
            return new StructType(Arrays.stream(struct.fields())
                    .map(field -> mergeField(field, recordedFields.getOrDefault(field.name(), field)))
                    .toArray(StructField[]::new));
        } else if (physical instanceof ArrayType array && recorded instanceof ArrayType recordedArray) {
            return DataTypes.createArrayType(mergeType(array.elementType(), recordedArray.elementType()));
        } else if (physical instanceof MapType map && recorded instanceof MapType recordedMap) {
            return DataTypes.createMapType(
                    mergeType(map.keyType(), recordedMap.keyType()),
                    mergeType(map.valueType(), recordedMap.valueType()));
        }
        return isStoredAs(recorded, physical) ? recorded : physical;
    }

    private static StructField mergeField(StructField physical, StructField recorded) {
        DataType type = mergeType(physical.dataType(), recorded.dataType());
        boolean keepsMetadata = isSameType(type, recorded.dataType())
                && !ColumnNames.containsVariable(recorded.metadata().json());
        return new StructField(physical.name(), type, true, keepsMetadata ? recorded.metadata() : Metadata.empty());
    }

    /** Whether {@code recorded} has no Parquet annotation, and Spark writes it as {@code physical}. */
    private static boolean isStoredAs(DataType recorded, DataType physical) {
        if (recorded instanceof UserDefinedType<?> userDefined) {
            return isSameType(userDefined.sqlType(), physical);
        }
        return (recorded instanceof YearMonthIntervalType && physical.equals(DataTypes.IntegerType))
                || (recorded instanceof DayTimeIntervalType && physical.equals(DataTypes.LongType))
                // Spark 3.5 has no class for this type.
                || (recorded.typeName().equals("variant") && physical instanceof StructType);
    }

    private static boolean isSameType(DataType first, DataType second) {
        return Types.relaxed(Types.asRead(first)).equals(Types.relaxed(Types.asRead(second)));
    }
}
