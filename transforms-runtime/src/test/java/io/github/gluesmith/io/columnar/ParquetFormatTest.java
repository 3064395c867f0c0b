package io.github.gluesmith.io.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.io.TestSource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFormatTest {

    @Test
    void readsAFileThatSparkDidNotWrite(@TempDir Path folder) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(
                "message m { required binary city (STRING); required int32 since (DATE); }");
        LocalDate longAgo = LocalDate.of(1, 1, 1);
        var file = new org.apache.hadoop.fs.Path(folder.resolve("a.parquet").toUri());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        HadoopOutputFile.fromPath(file, new Configuration()))
                .withType(schema)
                .build()) {
            writer.write(new SimpleGroup(schema).append("city", "Rome").append("since", (int) longAgo.toEpochDay()));
        }

        assertThat(new TestSource("parquet", folder).rows()).containsExactly(RowFactory.create("Rome", longAgo));
    }

    @Test
    void ignoresTheOutdatedPartsOfSparksSchemaInTheFooter(@TempDir Path directory) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(
                "message m { required int32 total; required int64 id; required int32 months; }");
        String outdated = StructType.fromDDL("id INT, sum INT, months INTERVAL MONTH COMMENT 'term'")
                .json();
        var file = new org.apache.hadoop.fs.Path(directory.resolve("a.parquet").toUri());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        HadoopOutputFile.fromPath(file, new Configuration()))
                .withType(schema)
                .withExtraMetaData(Map.of("org.apache.spark.sql.parquet.row.metadata", outdated))
                .build()) {
            writer.write(
                    new SimpleGroup(schema).append("total", 30).append("id", 1L).append("months", 2));
        }
        TestSource source = new TestSource("parquet", directory);
        assertThat(source.rows()).containsExactly(RowFactory.create(30, 1L, Period.ofMonths(2)));
        assertThat(source.scan().rows().schema())
                .isEqualTo(StructType.fromDDL("total INT, id BIGINT, months INTERVAL MONTH COMMENT 'term'"));
    }
}
