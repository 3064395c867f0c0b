package io.github.gluesmith.run.catalog;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.values.InternalValues;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.HiveType;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The columns that a source takes from its table. As with files, a {@code schema} picks among them and types the keys,
 * so a run gives no column that local runs never showed.
 *
 * @param keys the partition keys, with the types that they have in {@code all}
 */
public record SourceColumns(StructType all, List<TableColumn> keys) {

    /** Refuses a declared column that the table lacks, or has with values that the declared type can't hold. */
    public static SourceColumns of(TableSchema table, Optional<StructType> declared) {
        StructType real = struct(table.all());
        StructType keys = struct(table.partitionKeys());
        declared.stream()
                .flatMap(schema -> Arrays.stream(schema.fields()))
                .forEach(column -> requireIn(real, keys, column));
        StructType all = declared.map(schema -> Columns.distinct(
                        Stream.of(schema.fields(), keys.fields()).flatMap(Arrays::stream)))
                .orElse(real);
        return new SourceColumns(
                all,
                table.partitionKeys().stream()
                        .map(key -> new TableColumn(
                                key.name(),
                                Columns.find(all, key.name())
                                        .orElseThrow()
                                        .dataType()
                                        .catalogString()))
                        .toList());
    }

    /** The columns as Spark sees them. */
    public static StructType struct(List<TableColumn> columns) {
        return columns.isEmpty() ? new StructType() : SchemaText.TYPE.read(Node.of(TableSchema.ddl(columns)));
    }

    private static void requireIn(StructType table, StructType keys, StructField declared) {
        String name = declared.name();
        StructField real = Columns.find(table, name)
                .orElseThrow(() -> new ProblemException("The table has no column " + Hints.quote(name)
                        + ", which 'schema' lists. " + Hints.suggest(name, List.of(table.fieldNames()))));
        boolean fits = Columns.find(keys, name).isPresent()
                ? InternalValues.isSpelt(declared.dataType())
                : HiveType.widens(
                        real.dataType().catalogString(), declared.dataType().catalogString());
        if (!fits) {
            throw new ProblemException("Column '" + name + "' is "
                    + real.dataType().sql() + " in the table, but "
                    + declared.dataType().sql() + " in 'schema'. Declare the table's type, and convert it in a step.");
        }
    }
}
