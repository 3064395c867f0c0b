package io.github.gluesmith.io.columnar;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Checks that files agree with each other and with a declared schema. Spark would find out in mid-run, or never. */
final class StoredSchemas {

    private StoredSchemas() {}

    /** The declared columns, or else those of all the files. */
    static StructType agreed(Map<SourceFile, StructType> stored, Optional<StructType> declared, boolean allowMissing) {
        StructType columns = declared.map(Columns::relaxed)
                .orElseGet(() -> Columns.distinct(
                        stored.values().stream().distinct().flatMap(struct -> Arrays.stream(struct.fields()))));
        Set<List<Object>> checked = new HashSet<>();
        stored.forEach((file, struct) -> {
            if (!checked.add(List.of(struct, file.partitions().keySet()))) {
                return;
            }
            ColumnNames.requireReadable(declared.orElse(struct), file, struct);
            if (!allowMissing) {
                Columns.requireAll(columns, file, List.of(struct.fieldNames()));
            }
            for (StructField column : columns.fields()) {
                findField(struct, column.name()).ifPresent(real -> {
                    boolean agree = reads(column.dataType(), real.dataType(), allowMissing)
                            && (declared.isPresent() || reads(real.dataType(), column.dataType(), false))
                            && real.name().equalsIgnoreCase(column.name());
                    if (!agree) {
                        throw disagreement(
                                file, real, column, declared.isPresent() ? "'schema'" : origin(stored, column));
                    }
                });
            }
        });
        return columns;
    }

    /**
     * The {@code written} columns that none of the files has with all their fields.
     *
     * @throws ProblemException at one that a file has in another type
     */
    static StructType unseen(StructType written, Map<SourceFile, StructType> stored) {
        return new StructType(Arrays.stream(written.fields())
                .filter(column ->
                        stored.entrySet().stream().noneMatch(file -> hasWhole(file.getKey(), file.getValue(), column)))
                .toArray(StructField[]::new));
    }

    static String describeConflict(String column, DataType written, DataType stored, String files) {
        return "Column '" + column + "' is " + written.sql() + ", but " + stored.sql() + " in the sink's earlier "
                + files
                + ", and no reader takes both. "
                + (Types.isSingleValue(written) && Types.isSingleValue(stored)
                        ? "Cast it to " + stored.sql() + ", or replace all earlier output."
                        : "Declare the type in the source's 'schema'. If the earlier type is the wrong one, also replace all earlier output.");
    }

    /** The field that Spark reads for {@code name}, or else one that differs in padding or Unicode normalization. */
    private static Optional<StructField> findField(StructType struct, String name) {
        return Arrays.stream(struct.fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> Columns.find(struct, name));
    }

    private static boolean hasWhole(SourceFile file, StructType stored, StructField column) {
        Optional<DataType> real = findField(stored, column.name()).map(StructField::dataType);
        if (real.isPresent() && !reads(column.dataType(), real.get(), true)) {
            throw new ProblemException(
                    describeConflict(column.name(), column.dataType(), real.get(), "file " + file.name()));
        }
        return real.isPresent() && reads(column.dataType(), real.get(), false);
    }

    private static ProblemException disagreement(SourceFile file, StructField real, StructField column, String origin) {
        return new ProblemException("Column '" + real.name() + "' is "
                + real.dataType().sql() + " in " + file.name()
                + ", but '" + column.name() + "' is " + column.dataType().sql() + " in " + origin
                + ". Read each file with the types that it has, and convert them in a step.");
    }

    private static String origin(Map<SourceFile, StructType> stored, StructField column) {
        return stored.entrySet().stream()
                .filter(file -> Columns.find(file.getValue(), column.name()).isPresent())
                .findFirst()
                .orElseThrow()
                .getKey()
                .name();
    }

    /** Whether Spark 3.5 and 4 both read {@code real} as {@code wanted}. A struct may leave fields out. */
    private static boolean reads(DataType wanted, DataType real, boolean allowMissing) {
        if (wanted instanceof StructType struct && real instanceof StructType realStruct) {
            return Arrays.stream(struct.fields())
                    .allMatch(part -> findField(realStruct, part.name())
                            .map(realPart -> realPart.name().equalsIgnoreCase(part.name())
                                    && reads(part.dataType(), realPart.dataType(), allowMissing))
                            .orElse(allowMissing));
        } else if (wanted instanceof ArrayType array && real instanceof ArrayType realArray) {
            return reads(array.elementType(), realArray.elementType(), allowMissing);
        } else if (wanted instanceof MapType map && real instanceof MapType realMap) {
            return reads(map.keyType(), realMap.keyType(), allowMissing)
                    && reads(map.valueType(), realMap.valueType(), allowMissing);
        }
        return wanted.equals(real);
    }
}
