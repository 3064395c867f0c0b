package io.github.gluesmith.io.columnar;

import static org.apache.spark.sql.functions.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.TestSource;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"parquet", "orc"})
class ColumnNamesTest {

    private final SparkSession spark = TestSpark.session();
    private final String format;

    @TempDir
    Path directory;

    ColumnNamesTest(String format) {
        this.format = format;
    }

    @Test
    void refusesToWriteVariables() {
        TestSource sink = new TestSource(format, directory);
        Dataset<Row> rows = spark.range(1).toDF("${java.version}");
        assertThatThrownBy(() -> sink.write("", rows)).hasMessageContaining("name of column '${java.version}'");
        assertThatThrownBy(() -> sink.write("", rows.select(struct("*").as("nested"))))
                .hasMessageContaining("name of column '${java.version}'");
        Metadata comment = Metadata.fromJson("{\"comment\": \"${java.version}\"}");
        assertThatThrownBy(() -> sink.write("", spark.range(1).toDF().withMetadata("id", comment)))
                .hasMessageContaining("comment or metadata of column 'id'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"${gluesmith.undefined}", "__gluesmith_x", "__GLUESMITH_file", "\u00e9 ", "e\u0301"})
    void refusesToReadANameThatWouldBeLostUnlessTheSchemaOmitsIt(String name) {
        TestSource source = new TestSource(format, directory);
        spark.sql("SELECT 'x', 2")
                .toDF(name, "\u00e9")
                .write()
                .mode("append")
                .format(format)
                .save(directory.toString());
        assertThat(source.failure()).contains("'" + name + "'", "part-", "'schema' that omits");
        assertThat(source.schema("`\u00e9` INT").rows()).containsExactly(RowFactory.create(2));
    }

    @Test
    void refusesNestedNamesThatDifferInPaddingBetweenFiles() {
        TestSource source = new TestSource(format, directory)
                .write("a", spark.sql("SELECT named_struct('n', 1) s"))
                .write("b", spark.sql("SELECT named_struct('n ', 2) s"));
        assertThat(source.failure()).contains("Column 's'", "/b/part-");
    }
}
