package io.github.gluesmith.engine.spark;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;

/** Work for the core that is idle while the first job is checked. It takes the slow first steps of a run in advance. */
final class HeadStart {

    private HeadStart() {}

    static void take(SparkContext context) {
        try {
            JavaSparkContext spark = JavaSparkContext.fromSparkContext(context);
            SerializableConfiguration hadoop = new SerializableConfiguration(spark.hadoopConfiguration());
            spark.parallelize(List.of(0), 1).map(any -> hadoop.value().size()).collect();
            writeParquet(hadoop);
        } catch (Exception e) {
            // Spark was stopped meanwhile. If it is broken, the run itself says so.
        }
    }

    private static void writeParquet(SerializableConfiguration hadoop) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message row { optional binary text (STRING); }");
        // Spark deletes this folder when it stops.
        Path file = new Path(new File(SparkFiles.getRootDirectory(), "head-start").toURI());
        try (var writer = ExampleParquetWriter.builder(file)
                .withConf(hadoop.value())
                .withType(type)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            writer.write(new SimpleGroup(type).append("text", "any"));
        }
    }
}
