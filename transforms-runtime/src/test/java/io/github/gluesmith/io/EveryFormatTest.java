package io.github.gluesmith.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.Rows;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource("formats")
class EveryFormatTest {

    private final SparkSession spark = TestSpark.session();
    private final String format;
    private TestSource source;

    EveryFormatTest(String format) {
        this.format = format;
    }

    static Set<String> formats() {
        return Format.all().keySet();
    }

    @BeforeEach
    void makeSource(@TempDir Path folder) {
        source = new TestSource(format, folder.resolve("é 100% x"));
    }

    @Test
    void whatIsWrittenReadsBackEqual() {
        Dataset<Row> written = spark.sql("""
                        SELECT s, i, cast(d AS DOUBLE) d, m, b, day, t, cast(t AS TIMESTAMP_NTZ) `a.b`,
                            cast(null AS STRING) nothing
                        FROM VALUES
                            (' x ', 1, '0.30000000000000004', 12345678901234567890.123456789, true, DATE'2027-03-04',
                                TIMESTAMP'2027-03-04 07:08:09.012345'),
                            ('', -2147483648, 'NaN', -0.000000001, false, DATE'1600-01-01', TIMESTAMP'1969-12-31 23:59:58.999999'),
                            ('q"r\\\\', 0, '-1e300', 0, null, null, null),
                            ('a,b;c\\r\\nd\\ne', null, '-Infinity', null, null, null, null),
                            ('a\\rb', null, null, null, null, null, null),
                            ('"', null, null, null, null, null, null),
                            ('""', null, null, null, null, null, null),
                            (null, null, null, null, null, null, null)
                            AS v(s, i, d, m, b, day, t)""").coalesce(1);

        source.write("", written);

        assertThat(source.scan().rows().schema().fieldNames()).isEqualTo(written.columns());
        assertThat(source.schema(written.schema()).rows()).isEqualTo(written.collectAsList());
    }

    @ParameterizedTest
    @ValueSource(longs = {-1_000_000, -999_001, -999_000, -1_000, -1, 0})
    void aTimeJustBefore1970IsKeptOrRefused(long micros) {
        Dataset<Row> written = spark.sql("SELECT timestamp_micros(" + micros + ") t");

        if (format.equals("orc") && micros >= -999_000 && micros < 0) {
            assertThatThrownBy(() -> source.write("", written)).hasStackTraceContaining("Cannot write 't' as ORC");
            assertThatThrownBy(() -> source.write("n", written.selectExpr("struct(map('k', array(t)) m) s")))
                    .hasStackTraceContaining("Cannot write 's' as ORC");
        } else {
            assertThat(source.write("", written).schema(written.schema()).rows())
                    .isEqualTo(written.collectAsList());
        }
    }

    @Test
    void foldersGiveStringsUnlessTheSchemaTypesThem() {
        source.write(
                "",
                spark.sql("VALUES ('a', '01001', '2027-03-04'), ('b', null, '2027-03-05') AS v(k, z, d)"),
                "z",
                "d");

        assertThat(source.json())
                .containsExactly("{'k':'a','z':'01001','d':'2027-03-04'}", "{'k':'b','z':null,'d':'2027-03-05'}");
        assertThat(source.schema("z INT, d DATE, k STRING").rows().get(0))
                .isEqualTo(RowFactory.create(1001, LocalDate.of(2027, 3, 4), "a"));
        assertThat(source.schema("k STRING, d INT").failure()).contains("folder value '2027-03-04'", "INT");
    }

    @Test
    void aFilesOwnColumnComesBeforeItsFolder() {
        source.write("k=folder/z=1/more", spark.sql("SELECT 'file' k"));

        assertThat(source.json()).containsExactly("{'k':'file','z':'1'}");
    }

    @Test
    void filesAreMatchedByNameAndOrderedByPath() {
        source.write("b", spark.range(0, 300, 1, 1).selectExpr("'b' K", "string(id) ID"));
        source.write("a", spark.sql("SELECT 'first' id, 'a' k"));

        assertThat(source.json())
                .hasSize(301)
                .startsWith("{'id':'first','k':'a'}", "{'id':'0','k':'b'}", "{'id':'1','k':'b'}")
                .endsWith("{'id':'299','k':'b'}");
        assertThat(source.scan()
                        .rows()
                        .data()
                        .where("k = 'a'")
                        .select(Rows.FILE)
                        .first()
                        .getString(0))
                .contains("é 100% x/a/part-");
    }

    @Test
    void aFileThatLacksAColumnIsNamed() {
        source.write("a", spark.sql("SELECT 'x' k")).write("b", spark.sql("SELECT 'y' other"));

        assertThat(source.schema("k STRING").failure()).contains("column 'k'", "/b/part-", "allowMissingColumns");
        assertThat(source.option("allowMissingColumns", true).json()).containsExactly("{'k':'x'}", "{'k':null}");
    }

    @Test
    void anEmptyFileNeedsASchema() {
        source.file("empty", "");

        assertThat(source.failure()).contains("empty", "'schema'");
        assertThat(source.schema("k STRING").rows()).isEmpty();
    }
}
