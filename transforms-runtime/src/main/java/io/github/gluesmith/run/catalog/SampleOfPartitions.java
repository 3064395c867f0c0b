package io.github.gluesmith.run.catalog;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.SourceFormat;
import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.table.TableColumn;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Reads of a table's sample what its predicate would of the table. The keys may be folders or columns of the sample.
 *
 * @param keys the table's partition keys, if they are known offline
 */
record SampleOfPartitions(SourceFormat sample, PartitionFilter filter, Optional<List<TableColumn>> keys)
        implements SourceFormat {

    @Override
    public String name() {
        return sample.name();
    }

    @Override
    public List<Argument<?>> readOptions() {
        return sample.readOptions();
    }

    /** Folders that don't pass stay unread, so that their bad records count no more than on Glue. */
    @Override
    public Format.Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options) {
        List<SourceFile> kept = keys.filter(known -> files.files().stream().allMatch(file -> hasFolders(file, known)))
                .map(known -> filter.keep(spark, known, files.files(), file -> values(file, known)))
                .orElse(files.files());
        return kept.isEmpty()
                ? new Format.Scan(sample.read(spark, files, schema, options).rows(), Optional.empty())
                : sample.read(spark, new SourceFiles(kept), schema, options);
    }

    @Override
    public Format.Scan narrow(Format.Scan scan) {
        keys.ifPresent(
                known -> filter.<List<String>>keep(scan.rows().data().sparkSession(), known, List.of(), row -> row));
        return new Format.Scan(filter.keep(scan.rows()), scan.rejects());
    }

    private static boolean hasFolders(SourceFile file, List<TableColumn> keys) {
        return Columns.keys(file.partitions().keySet())
                .containsAll(keys.stream().map(TableColumn::name).toList());
    }

    private static List<String> values(SourceFile file, List<TableColumn> keys) {
        return keys.stream()
                .map(key -> Partitions.text(file.partitions(), key.name()).orElse(""))
                .toList();
    }
}
