package io.github.gluesmith.io.table;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.columnar.ParquetFormat;
import io.github.gluesmith.io.sink.SinkWriter;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Rows that wait as Parquet files to go into a table. A commit record can hold this.
 *
 * @param columns Spark's JSON form of their schema
 * @param files each by name, so that one that is lost fails the read
 */
public record StagedRows(String columns, List<String> files, long rows) {

    /** Stages {@code rows}. {@code frame} is their name, for messages. */
    public static SinkWriter writer(Dataset<Row> rows, String frame) {
        Format parquet = new ParquetFormat();
        Arguments defaults = Arguments.bind(frame, parquet.writeOptions(), Node.Mapping.empty(Position.NONE));
        return SinkWriter.of(rows, frame, parquet, defaults, List.of());
    }

    /** What a {@link #writer} has written from rows with this {@code schema}. */
    public static StagedRows of(Staged staged, StructType schema) {
        List<String> files = staged.files().keySet().stream()
                .map(name -> staged.folder().child(name).toString())
                .toList();
        return new StagedRows(Types.relaxed(schema).json(), files, staged.rows());
    }

    public StructType schema() {
        return (StructType) DataType.fromJson(columns);
    }

    /** Whether all files still exist. A table's orphan file removal may have deleted them. */
    public boolean existsIn(SparkSession spark) {
        try {
            for (String file : files) {
                Path path = new Path(file);
                if (!path.getFileSystem(spark.sparkContext().hadoopConfiguration())
                        .exists(path)) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Dataset<Row> read(SparkSession spark) {
        return rows == 0
                ? spark.createDataFrame(List.of(), schema())
                : spark.read().option("__globPaths__", false).schema(schema()).parquet(files.toArray(String[]::new));
    }
}
