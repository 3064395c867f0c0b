package io.github.gluesmith.io.csv;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.io.TestSource;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest {

    private TestSource source;

    @BeforeEach
    void createSource(@TempDir Path directory) {
        source = new TestSource("csv", directory);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku,n\na,5\nb,6\n\nPrinted by,root,today\n", "sku\na\nb\n\nPrinted by,root\n"})
    void footerIsErrorRecord(String text) {
        assertThat(source.file("a.csv", text).rows()).hasSize(2);
        assertThat(source.rejects().tally().errors()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,n\na,5\nb,6\n\nBy,root,today\nAt,noon,UTC\nOn,host,x\nIn,dir,y\n",
                "sku\na\nb\n\nPrinted by,root\nRows,2\n",
                "sku,n\na,5\nb,6\n\nBy;root;today\nAt;noon;UTC\n",
                "Sales, March\n\nsku,n\na,5\n"
            })
    void refusesAmbiguousHeader(String text) {
        assertThat(source.file("a.csv", text).failure()).contains("'skipLines'", " or 0");
        assertThat(source.option("skipLines", 0).rows()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,5\nb,6\n", "a,5\n\n", "a,\n", "7,\n\n", "sku\na\n", "a,5,x\n"})
    void possibleRecordAboveDeclaredHeaderIsRefused(String lines) {
        long lineCount = lines.lines().count();
        source.file("a.csv", lines + "sku,n\nc,7\n").schema("sku STRING, n INT");

        assertThat(source.failure()).contains("could be records", "'skipLines: " + lineCount + "'");
        assertThat(source.option("skipLines", lineCount).json()).containsExactly("{'sku':'c','n':7}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Stock\n", "Stock\nMarch 2027\n\n", "Stock,,\n,,\n", "Stock\nMarch 4, 2027\n\n"})
    void skipsTitle(String title) {
        source.file("a.csv", title + "sku,n,bin\na,5,x\nb,6,y\n");

        assertThat(source.json()).containsExactly("{'sku':'a','n':'5','bin':'x'}", "{'sku':'b','n':'6','bin':'y'}");
        assertThat(source.schema("sku STRING, n INT").rows()).hasSize(2);
    }

    @Test
    void refusesUtf16WithWrongByteOrder() {
        String text = "名前,n\nKöln,1\n";
        source.option("encoding", "UTF-16");

        assertThat(source.file("a.csv", text).failure()).contains("'encoding: UTF-8'");
        assertThat(source.file("a.csv", text.getBytes(UTF_16BE)).rows()).hasSize(1);
        assertThat(source.file("a.csv", text.getBytes(UTF_16LE)).failure()).contains("'encoding: UTF-16LE'");
        assertThat(source.option("encoding", "UTF-16LE").json()).containsExactly("{'名前':'Köln','n':'1'}");
        assertThat(source.file("a.csv", ("\uFEFF" + text).getBytes(UTF_16BE)).failure())
                .contains("'encoding: UTF-16BE'");
    }

    @Test
    void refusesHeaderlessUtf16ReadAsUtf8() {
        source.file("a.csv", "10,a\n".getBytes(UTF_16LE)).option("withHeader", false);

        assertThat(source.failure()).contains("'encoding: UTF-16LE'");
    }

    @Test
    void refusesOneCellOverLimit() {
        source.file(
                "a.csv", IntStream.rangeClosed(0, 10_000).mapToObj(i -> "c" + i).collect(joining(",")));

        assertThat(source.failure()).contains("limit of 10000 cells");
    }

    @Test
    void failureOmitsFirstRecordOfHeaderlessFile() {
        source.file("a.csv", "Ann Lee,4000123412341234\n").file("b.csv", "Bo Kim,4000567856785678\n");

        assertThat(source.failure())
                .contains("'withHeader: false'")
                .doesNotContain("Lee", "Kim", "40001234", "40005678");
        assertThat(source.schema("name STRING, card STRING").failure())
                .contains("column 'name'", "'withHeader: false'")
                .doesNotContain("Lee", "40001234");
        assertThat(source.option("withHeader", false).rows()).hasSize(2);
    }

    @Test
    void failureEscapesControlCharactersInFileName() {
        assertThat(source.file("a\u001b[2J\nb.csv", "n\n\"1\n").failure())
                .contains("a\\u001b[2J\\u000ab.csv")
                .doesNotContain("\u001b", "\n");
    }

    @Test
    void inputFileNameIsUriOfEachFile() {
        source.file("a.csv", "n\n1\n").file("b c.csv", "n\n2\n");

        assertThat(source.scan()
                        .rows()
                        .visible()
                        .selectExpr("input_file_name()")
                        .collectAsList())
                .extracting(row -> row.getString(0).replaceAll("^file:/.*/", ""))
                .containsExactly("a.csv", "b%20c.csv");
    }
}
