package io.github.gluesmith.io.columnar;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.order.ParquetRowNumbers;
import io.github.gluesmith.rows.spark.Pushdown;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;

/** Apache Parquet. */
@AutoService(Format.class)
public final class ParquetFormat extends ColumnarFormat {

    /** Where Spark notes the schema that it wrote, with the metadata of its fields. */
    private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

    public ParquetFormat() {
        super("Parquet", Rows.Order.NUMBERED, FormatOptions.compression("snappy", "zstd", "gzip", "none"));
    }

    @Override
    Footer footer(SparkSession spark, SourceFile file) throws IOException {
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        FileStatus status = new FileStatus(file.length(), false, 0, 0, file.modified(), file.path());
        ParquetReadOptions options =
                HadoopReadOptions.builder(hadoop, file.path()).build();
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromStatus(status, hadoop), options)) {
            FileMetaData footer = reader.getFileMetaData();
            String json = footer.getKeyValueMetaData().get(SPARK_SCHEMA);
            // Spark's public way to this schema starts a job.
            MessageType schema = footer.getSchema();
            return new Footer(
                    schema + "\n" + json,
                    () -> ParquetSchemas.mergeSparkSchema(
                            new ParquetToSparkSchemaConverter(SQLConf.get()).convert(schema), json),
                    reader.getRecordCount());
        }
    }

    @Override
    Dataset<Row> loadRows(SparkSession spark, ColumnarScan scan, Map<SourceFile, Footer> footers) {
        Dataset<Row> rows = super.loadRows(spark, scan, footers);
        if (footers.values().stream().noneMatch(footer -> footer.text().contains("MILLIS"))) {
            Pushdown.allowTimestamps(rows);
        }
        return rows;
    }

    @Override
    Column position(Dataset<Row> scan) {
        return ParquetRowNumbers.of(scan);
    }
}
