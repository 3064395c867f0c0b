package io.github.gluesmith.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.OutsideData;
import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.TestSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFormatTest {

    private TestSource source;

    @BeforeEach
    void makeSource(@TempDir Path folder) {
        source = new TestSource("csv", folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n01,\"A, b\"\n2,c\n",
                "\uFEFFid,name\r\n01,\"A, b\"\r\n2,c",
                "id,name\r01,\"A, b\"\r2,c\r",
                "id,name\r\n01,\"A, b\"\n2,c\r\n",
                "id;name\n01;A, b\n2;c\n",
                "id\tname\n01\tA, b\n2\tc\n",
                "id|name\n01|A, b\n2|c\n",
                "sep=:\nid:name\n01:A, b\n2:c\n",
                "\"id\";\"name\"\n\"01\";\"A, b\"\n\"2\";\"c\"\n",
                "\n\nid,name\n01,\"A, b\"\n,\n  \n\n2,c\n,\n",
                " id ,name \n01,\"A, b\"\n2,c\n",
                "id, name\n01, \"A, b\"\n2, c\n",
                "id,name,\n01,\"A, b\",\n2,c,\n",
                "id,name\n01,\"A, b\",\n2,c,\n",
                "Report\nid,name\n01,\"A, b\"\n2,c\n",
                "Report,\n,\nid,name\n01,\"A, b\"\n2,c\n",
                "Report, March\n\nid;name\n01;A, b\n2;c\n"
            })
    void readsFilesAsPeopleSaveThem(String text) {
        assertThat(source.file("a.csv", text).json())
                .containsExactly("{'id':'01','name':'A, b'}", "{'id':'2','name':'c'}");
    }

    @Test
    void readsCsvSpectrum() throws IOException {
        ObjectMapper json = new ObjectMapper();
        try (Stream<Path> files = Files.list(OutsideData.file("csv-spectrum/csvs"))) {
            assertThat(files).isNotEmpty().allSatisfy(file -> {
                Path expected = OutsideData.file(
                        "csv-spectrum/json/" + file.getFileName().toString().replace(".csv", ".json"));
                String read = new TestSource("csv", file)
                        .rows().stream().map(Row::json).collect(joining(",", "[", "]"));
                assertThat(json.readTree(read)).isEqualTo(json.readTree(expected.toFile()));
            });
        }
    }

    @Test
    void cellsKeepBackslashesPaddingAndInchMarks() {
        source.file("a.csv", "a,b\n\"C:\\dir\\\",2\n x ,5\" disk\n\"\",\n#1,\"x \"\"y\"\", z\"\n");

        assertThat(source.rows())
                .containsExactly(
                        RowFactory.create("C:\\dir\\", "2"),
                        RowFactory.create(" x ", "5\" disk"),
                        RowFactory.create("", null),
                        RowFactory.create("#1", "x \"y\", z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,2,3", "1", "1,2,", "1,\"x \"y\" z\"", "\"x\" y,2", "\"\"x,2"})
    void aMalformedRecordTakesNoNeighbourWithIt(String bad) throws IOException {
        source.file("a.csv", "a,b\nx,y\n" + bad + "\nz,w\n");

        assertThat(source.json()).containsExactly("{'a':'x','b':'y'}", "{'a':'z','b':'w'}");
        Row reject = source.rejects().records().first();
        assertThat(reject.<String>getAs("reason")).contains("line 3");
        assertThat(reject.<String>getAs("file")).endsWith("a.csv");
        assertThat(new ObjectMapper()
                        .readTree(reject.<String>getAs("record"))
                        .get("text")
                        .asText())
                .isEqualTo(bad);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\na,b\n1,\"x\n2,y\n", "\na,b\n1,\"x\n2,\"y\"\n3,z\n", "\n\n\"a,b\n1,x\n"})
    void anUnclosedQuoteFailsTheFile(String text) {
        assertThat(source.file("a.csv", text).failure()).contains("a.csv, line 3", "quoteChar: -1");
    }

    @Test
    void optionsSettleWhatAnUnclosedQuoteMeans() {
        source.file("a.csv", "a,b\n1,\"x\n2,y\n");

        assertThat(source.option("multiLine", false).json()).containsExactly("{'a':'2','b':'y'}");
        assertThat(source.rejects().tally().errors()).isEqualTo(1);
        assertThat(source.option("quoteChar", -1).rows().get(0).get(1)).isEqualTo("\"x");
    }

    @Test
    void namesTheOptionThatSettlesAnAmbiguousFile() {
        assertThat(source.file("a.csv", "a,b;c\n1,2;3\n").failure()).contains("','", "';'", "'separator'");
        assertThat(source.file("a.csv", "name\nSmith; Ann\nDoe; Jo\n").failure())
                .contains("'skipLines'", "1 or 0");
        assertThat(source.option("skipLines", 0).rows()).hasSize(2);
        assertThat(source.file("a.csv", "a,,c\n1,2,3\n").failure()).contains("Column 2 has values but no name");
        assertThat(source.file("a.csv", "a,A\n1,2\n").failure()).contains("Columns 1 and 2");
    }

    @Test
    void valuesAreNotTakenForAHeader() {
        assertThat(source.file("a.csv", "id,tags\nx,a;b\ny,c;1\n").json()).startsWith("{'id':'x','tags':'a;b'}");
        assertThat(source.file("a.csv", "Title\nland;2026\nde;1\n").failure()).contains("line 2", "'skipLines'");
        assertThat(source.file("a.csv", "id,field\n1,name\n2,x\n")
                        .schema("name STRING")
                        .failure())
                .contains("Cannot find column 'name'");
    }

    @Test
    void aRowOfNullsSurvivesAtTheTopOfAFileWithoutAHeader() {
        Dataset<Row> written =
                TestSpark.session().sql("VALUES (null, null), ('a', 'b')").coalesce(1);

        assertThat(source.option("withHeader", false).write("", written).rows()).isEqualTo(written.collectAsList());
    }

    @Test
    void aSchemaFindsItsHeaderAndTypesTheCells() {
        source.file("a.csv", "By;me\nAt;noon\nDAY;extra;Amount\n03/04/2027;x;1.234,5\n;y; \n")
                .schema("amount DECIMAL(6,2), day DATE");

        assertThat(source.rejects().example().orElseThrow().reason()).contains("line 4", "decimalSeparator");
        assertThat(source.option("decimalSeparator", ",")
                        .option("dateFormat", "d/M/yyyy")
                        .rows())
                .containsExactly(
                        RowFactory.create(new BigDecimal("1234.50"), LocalDate.of(2027, 4, 3)),
                        RowFactory.create(null, null));
    }

    @Test
    void readsWithoutAHeader() {
        source.file("a.csv", "1;NULL\n2;\"a\\\"b\\\\\"\n")
                .option("withHeader", "false")
                .option("nullValue", "NULL")
                .option("escaper", "\\");

        assertThat(source.rows()).containsExactly(RowFactory.create("1", null), RowFactory.create("2", "a\"b\\"));
        assertThat(source.scan().rows().schema().fieldNames()).containsExactly("col0", "col1");
        assertThat(source.schema("n INT, s STRING").json()).startsWith("{'n':1,'s':null}");
    }

    @Test
    void anotherEncodingIsAnErrorUntilItIsNamed() {
        String text = "city\n" + "Bonn\n".repeat(5000) + "München\n";

        assertThat(source.file("a.csv", text.getBytes(ISO_8859_1)).failure())
                .contains("a.csv, line 5002", "'encoding'");
        assertThat(source.option("encoding", "windows-1252").json()).endsWith("{'city':'München'}");
        assertThat(source.file("a.csv", text.getBytes(UTF_16))
                        .option("encoding", "UTF-16")
                        .json())
                .endsWith("{'city':'München'}");
    }

    @Test
    void aByteOrderMarkOfAnotherEncodingIsRefused() {
        assertThat(source.file("a.csv", "city\nKöln\n".getBytes(UTF_16)).failure())
                .contains("Set 'encoding: UTF-16'");
        assertThat(source.file("a.csv", "\uFEFFcity\nKöln\n")
                        .option("encoding", "windows-1252")
                        .failure())
                .contains("a.csv", "Set 'encoding: UTF-8'");
    }

    @Test
    void aRepeatedHeaderIsNoRow() {
        source.file("a.csv", "\uFEFFid,city\n1,Elm\nid,city\n2,id\n\uFEFFid,city\n");

        assertThat(source.json()).containsExactly("{'id':'1','city':'Elm'}", "{'id':'2','city':'id'}");
        assertThat(source.rejects().records().select("reason").collectAsList())
                .hasSize(2)
                .allMatch(reason -> reason.getString(0).contains("repeats the header"));
    }

    @Test
    void readsGzipAndRefusesHalfOfOne() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write("a,b\n1,2\n".getBytes(UTF_8));
        }

        assertThat(source.file("a.CSV.GZ", bytes.toByteArray()).json()).containsExactly("{'a':'1','b':'2'}");
        assertThat(source.file("a.CSV.GZ", Arrays.copyOf(bytes.toByteArray(), 14))
                        .failure())
                .contains("a.CSV.GZ", "whole");
    }

    @Test
    void oneColumnKeepsEveryRow() {
        Dataset<Row> written = TestSpark.session()
                .sql("VALUES ('a;b'), (' '), (''), ('c;1') AS v(s)")
                .coalesce(1);

        assertThat(source.write("", written).rows())
                .extracting(row -> row.get(0))
                .containsExactly("a;b", " ", "", "c;1");
    }

    @Test
    void aNullInOneTextColumnIsRefusedUnlessItMayBeAnEmptyText() {
        Dataset<Row> written =
                TestSpark.session().sql("VALUES (null), ('a') AS v(s)").coalesce(1);

        assertThatThrownBy(() -> source.write("", written)).hasStackTraceContaining("'s' as CSV: it holds a null");
        assertThat(source.option("nullValue", "").write("", written).rows()).isEqualTo(written.collectAsList());
    }

    @Test
    void aNullValueTellsNullFromEmptyInOneColumn() {
        Dataset<Row> written =
                TestSpark.session().sql("VALUES (null), ('') AS v(s)").coalesce(1);

        assertThat(source.option("nullValue", "NULL").write("", written).rows()).isEqualTo(written.collectAsList());
    }

    @Test
    void readingFewColumnsFindsTheSameRowsAndErrors() {
        source.file(
                        "a.csv",
                        "a,b,c,d,e,f\n1,2,3,4,5,6\n,,,,,\n,,,,,6\n1,2,3,4,5\n1,2,3,4,5,6,7\n1,2,x,4,5,6\n1,,7,,,\n")
                .schema("c INT");

        assertThat(source.json()).containsExactly("{'c':3}", "{'c':null}", "{'c':7}");
        assertThat(source.rejects().records().select("record").collectAsList())
                .hasSize(3)
                .last()
                .asString()
                .contains("\"c\":\"x\"", "\"f\":\"6\"");
    }

    @Test
    void refusesToWriteWhatWouldNotReadBack() {
        Dataset<Row> nested = TestSpark.session().sql("SELECT array(1) a");

        assertThatThrownBy(() -> source.write("", nested)).hasMessageContaining("CSV cannot hold column 'a'");
        assertThatThrownBy(() -> source.option("encoding", "ISO-8859-1").write("", nested.selectExpr("1 a")))
                .hasMessageContaining("Cannot write ISO-8859-1");
    }
}
