package io.github.gluesmith.io.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.OutsideData;
import io.github.gluesmith.io.TestSource;
import io.github.gluesmith.rows.schema.Choices;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFormatTest {

    private TestSource source;

    @BeforeEach
    void makeSource(@TempDir Path folder) {
        source = new TestSource("json", folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'z':1}\n{'z':2}\n",
                "\uFEFF{'z':1}\r\n \r\n{'Z':2}",
                "[\n{'z':1},\n{'z':2}\n]",
                "[{'z':1},{'z':2},]",
                "[{'z':1}]\n[]\n[{'z':2}]\n",
                "{\n  'z': 1\n}\n{\n  'z': 2\n}\n",
                "{'z':1}\n{\n  'z': 2\n}\n",
                "// export\n{'z':1}{'z':2}"
            })
    void readsEveryLayout(String text) {
        assertThat(file(text).json()).containsExactly("{'z':1}", "{'z':2}");
        assertThat(source.rejects().tally().errors()).isZero();
    }

    @Test
    void multiLineSettlesALayoutThatChangesLate() {
        file("{'z':1}\n".repeat(JsonLayout.SAMPLE) + "{\n'z':2}");

        assertThat(source.rejects().tally().errors()).isPositive();
        assertThat(source.option("multiLine", true).json()).endsWith("{'z':2}");
        assertThat(file("[{'z':1}]").option("multiLine", false).json()).containsExactly("{'z':1}");
    }

    @Test
    void readsAnArrayLongerThanAnyBuffer() {
        file(IntStream.range(0, 5000)
                .mapToObj(i -> "{'n':" + i + ",'s':'" + "x".repeat(i % 37) + "'}")
                .collect(joining(",\n ", "[", "]")));

        assertThat(source.rows().stream().map(row -> row.getLong(0)))
                .isEqualTo(LongStream.range(0, 5000).boxed().toList());
    }

    @Test
    void readsTheZipCodes() {
        TestSource zips = new TestSource("json", OutsideData.file("zips.json"));

        assertThat(zips.scan().rows().visible().count()).isEqualTo(29_467);
    }

    @Test
    void infersFromEveryRecordAndKeepsEveryDigit() {
        file("""
                {'z':1,'big':123456789012345678901234567890,'exact':0.12345678901234567890,'near':1,'none':null,'e':{}}
                {'huge':1%s,'near':2.5e-3,'box':{'w':[1]}}
                """.formatted("0".repeat(40)));

        assertThat(source.scan().rows().schema())
                .isEqualTo(StructType.fromDDL(
                        "z BIGINT, big DECIMAL(38,0), exact DECIMAL(38,20), near DOUBLE, none STRING,"
                                + " e MAP<STRING,STRING>, huge STRING, box STRUCT<w: ARRAY<BIGINT>>"));
        Row first = source.rows().get(0);
        assertThat(first.getDecimal(1)).isEqualTo("123456789012345678901234567890");
        assertThat(first.getDecimal(2)).isEqualTo("0.12345678901234567890");
    }

    @Test
    void aFieldOfMixedTypesIsAChoice() {
        file("{'a':1}\n{'a':'1'}\n{'a':{'b':true}}\n{'a':null}\n");

        assertThat(Choices.isChoice(source.scan().rows().schema().apply("a").dataType()))
                .isTrue();
        assertThat(source.json())
                .containsExactly(
                        "{'a':{'long':1,'string':null,'struct':null}}",
                        "{'a':{'long':null,'string':'1','struct':null}}",
                        "{'a':{'long':null,'string':null,'struct':{'b':true}}}",
                        "{'a':null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'other':1,'a':", "{'a':'x", "oops", "7", "{'a':1} x", "{'a':1,'a':2}", "{'a':1}}"})
    void aBadLineTakesNoNeighbourWithIt(String bad) {
        file(bad + "\n{'a':1}\n" + bad + "\n{'a':2}{'a':3}\n" + bad);

        assertThat(source.json()).containsExactly("{'a':1}", "{'a':2}", "{'a':3}");
        assertThat(source.rejects().records().collectAsList())
                .extracting(row -> row.getString(1).substring(0, 9))
                .containsExactly("At line 1", "At line 3", "At line 5");
    }

    @Test
    void anElementOfTheWrongTypeSpoilsOnlyItself() {
        file("[{'b':{'n':'x'}, 'c':[1]},\n 'text', {'b':{'n':'12'}}]").schema("b STRUCT<n: INT>");

        assertThat(source.json()).containsExactly("{'b':{'n':12}}");
        assertThat(source.rejects().records().drop("file").collectAsList())
                .containsExactly(
                        RowFactory.create(
                                "b.n", "At line 1: Cannot read 'x' as INT.", "{\"b\":{\"n\":\"x\"}, \"c\":[1]}"),
                        RowFactory.create(null, "At line 2: Expected an object, but found 'text'.", "\"text\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[\n{'a':1},\n{'a' 2},\n{'a':3}\n]", "[\n{'a':1},\n{'a':2}", "{\n 'a':1,\n oops\n}"})
    void aSyntaxErrorBetweenLinesFailsTheFile(String text) {
        assertThat(file(text).failure())
                .contains("a.json, line 3", "not valid JSON")
                .doesNotContain("Source");
    }

    @Test
    void aSchemaTypesTheValues() {
        file("{'s':{'n':0.10000000000000000001},'m':{'1':'AQI='},'t':'2027-03-04 01:00','d':1.5,'i':''}")
                .schema("s VARCHAR(99), m MAP<INT,BINARY>, t TIMESTAMP, d DECIMAL(3,2), i INT")
                .option("timeZone", "Europe/Berlin")
                .option("decimalSeparator", ",");

        Row row = source.rows().get(0);

        assertThat(row.get(0)).isEqualTo("{\"n\":0.10000000000000000001}");
        assertThat(row.<Integer, byte[]>getJavaMap(1).get(1)).containsExactly(1, 2);
        assertThat(row.get(2)).isEqualTo(Instant.parse("2027-03-04T00:00:00Z"));
        assertThat(row.getDecimal(3)).isEqualTo("1.50");
        assertThat(row.get(4)).isNull();
    }

    @Test
    void refusesWhatIsPastItsLimits() {
        assertThat(file("{'a':".repeat(5000)).failure()).contains("a.json", "100");
        assertThat(file("{'a':'" + "x".repeat(17_000_000) + "'}").failure()).contains("limit of 16000000");
        assertThat(file(IntStream.rangeClosed(0, 10_000)
                                .mapToObj(i -> "{'k" + i + "':1}\n")
                                .collect(joining()))
                        .failure())
                .contains("more than 10000 different keys");
    }

    @Test
    void limitsInferredFieldsAtAllDepths() {
        String inner = IntStream.range(0, 101).mapToObj(i -> "'k" + i + "':1").collect(joining(",", "{", "}"));
        file(IntStream.range(0, 101).mapToObj(i -> "'k" + i + "':" + inner).collect(joining(",", "{'m':{", "}}")));

        assertThat(source.failure()).contains("more than 10000 different keys", "MAP");
        assertThat(source.schema("m MAP<STRING,MAP<STRING,INT>>").rows()).hasSize(1);
    }

    @Test
    void refusesMisspelledKey() {
        file("{'id':1,'unitPrice':2,'items':[{'quantty':3}]}");

        assertThat(source.schema("id INT, unit_price INT").failure()).contains("a.json", "'unit_price'", "'unitPrice'");
        assertThat(source.schema("id INT, unit_price INT, unitPrice INT").rows())
                .hasSize(1);
        assertThat(source.schema("items ARRAY<STRUCT<quantity: INT>>").failure())
                .contains("'items.quantity'", "'items.quantty'");
        assertThat(source.option("allowMissingColumns", true).rows()).hasSize(1);
    }

    @Test
    void acceptsSparseKeys() {
        file("{'id':1,'prices':2,'line1':'x','created_at':'y'}\n".repeat(KeyValidator.MAX_SAMPLE_RECORDS + 1)
                + "{'price':3}");

        assertThat(source.schema("id INT, price INT, line2 STRING, updated_at STRING")
                        .json())
                .endsWith("{'id':null,'price':3,'line2':null,'updated_at':null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret,1\n", "'secret'\n", "[\n{'a':secret}\n]"})
    void failureOfWholeFileOmitsValues(String text) {
        assertThat(file(text).failure()).contains("a.json", "line").doesNotContain("secret");
    }

    private TestSource file(String text) {
        return source.file("a.json", text.replace('\'', '"'));
    }
}
