package io.github.gluesmith.extension.catalog;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.SourceFormat;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.HiveType;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Reads a table's files as rows of its columns. A source's own options win over what the table says. */
record TableReader(TableLayout layout, TableSchema table, boolean isColumnar, Supplier<SourceFiles> listing)
        implements SourceFormat {

    /** The name under which a file carries a key's value. Under its own, a column or folder of that name would win. */
    static String carried(int key) {
        return Rows.HIDDEN + "key" + key;
    }

    @Override
    public String name() {
        return layout.format();
    }

    @Override
    public List<Argument<?>> readOptions() {
        return format().readOptions();
    }

    @Override
    public SourceFiles list(Configuration hadoop, String location) {
        return listing.get();
    }

    @Override
    public Format.Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments given) {
        Arguments options = given.rebound("the table", readOptions(), layout.options());
        StructType wanted = schema.orElseThrow();
        List<String> keys =
                table.partitionKeys().stream().map(TableColumn::name).toList();
        StructType stored = inFiles(wanted, keys);
        if (isColumnar) {
            stored = (StructType) readAs(stored, columnsOfLast(spark, files, options));
        }
        List<Column> columns = new ArrayList<>();
        for (StructField column : wanted.fields()) {
            int key = keys.indexOf(Names.key(column.name()));
            String name = key < 0 ? column.name() : carried(key);
            stored = key < 0 ? stored : stored.add(name, column.dataType());
            columns.add(ColumnPath.column(name)
                    .cast(Columns.relaxed(column.dataType()))
                    .as(column.name()));
        }
        Format.Scan scan = format().read(spark, files, Optional.of(stored), options);
        Stream.of(Rows.POSITION, Rows.FILE).map(ColumnPath::column).forEach(columns::add);
        return scan.withRows(scan.rows().change(data -> data.select(columns.toArray(Column[]::new))));
    }

    /** CSV goes by position, so it needs even the columns that nobody wants. As text, they can't be wrong. */
    private StructType inFiles(StructType wanted, List<String> keys) {
        return new StructType(table.columns().stream()
                .map(TableColumn::name)
                .flatMap(name -> Columns.find(wanted, name)
                        .filter(any -> !keys.contains(name))
                        .or(() -> Optional.of(Columns.text(name)).filter(any -> name().equals("csv")))
                        .stream())
                .toArray(StructField[]::new));
    }

    private Format format() {
        return Objects.requireNonNull(Format.all().get(layout.format()));
    }

    /** Columns that files lack are null, so files with none at all would pass as rows of nulls. */
    private StructType columnsOfLast(SparkSession spark, SourceFiles files, Arguments options) {
        SourceFile last = files.files().get(files.files().size() - 1);
        StructType found = format().read(spark, new SourceFiles(List.of(last)), Optional.empty(), options)
                .rows()
                .schema();
        boolean isByPosition = Arrays.stream(found.fieldNames()).allMatch(name -> name.matches("_col\\d+"));
        if (!(isByPosition && name().equals("orc"))
                && table.columns().stream()
                        .allMatch(column -> Columns.find(found, column.name()).isEmpty())) {
            throw new ProblemException(last.name() + " has none of the table's columns, but "
                    + Hints.list(List.of(found.fieldNames())) + ". Give the table's columns the names in its files.");
        }
        return found;
    }

    /** {@code wanted}, but with the stored type wherever Spark reads only that and it converts without loss. */
    private static DataType readAs(DataType wanted, DataType stored) {
        if (wanted instanceof StructType struct && stored instanceof StructType storedStruct) {
            return new StructType(Arrays.stream(struct.fields())
                    .map(part -> Columns.find(storedStruct, part.name())
                            .map(found -> DataTypes.createStructField(
                                    part.name(), readAs(part.dataType(), found.dataType()), true))
                            .orElse(part))
                    .toArray(StructField[]::new));
        } else if (wanted instanceof ArrayType array && stored instanceof ArrayType storedArray) {
            return DataTypes.createArrayType(readAs(array.elementType(), storedArray.elementType()));
        } else if (wanted instanceof MapType map && stored instanceof MapType storedMap) {
            return DataTypes.createMapType(map.keyType(), readAs(map.valueType(), storedMap.valueType()));
        }
        boolean converts = (stored instanceof BinaryType && wanted instanceof StringType)
                || HiveType.widens(stored.catalogString(), wanted.catalogString());
        return converts ? stored : wanted;
    }
}
