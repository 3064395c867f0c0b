package io.github.gluesmith.transform.convert;

import static io.github.gluesmith.transform.Harness.frame;
import static io.github.gluesmith.transform.Harness.json;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Harness;
import io.github.gluesmith.transform.convert.ApplyMapping.Mapping;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.Test;

class ApplyMappingTest {

    private static final String PEOPLE =
            "VALUES ('Ann', '42', named_struct('zip', 1001L), 0), ('Bo', 'a', null, 0), ('Cy', ' ', null, 0) AS t(name, n, address, unused)";

    @Test
    void selectsRenamesCastsAndBuildsStructs() {
        DynamicFrame mapped = Harness.of(new ApplyMapping())
                .apply(
                        "frame",
                        frame(PEOPLE),
                        "mappings",
                        List.of(
                                List.of("address.zip", "int", "zip", "string"),
                                List.of("N", "String", "who.age", "long"),
                                List.of("name", "`a.b`"),
                                List.of("n", "Who.price", "decimal(5", "1)")));

        assertThat(json(mapped))
                .containsExactly(
                        "{'zip':'1001','who':{'age':42,'price':42.0},'a.b':'Ann'}",
                        "{'zip':null,'who':{'age':null,'price':null},'a.b':'Cy'}");
        assertThat(json(mapped.errorsAsDynamicFrame()))
                .singleElement()
                .asString()
                .contains("'column':'n'", "Cannot read 'a' as BIGINT", "Bo");
        assertThatThrownBy(mapped::toDF).isInstanceOf(ErrorThresholdException.class);
    }

    @Test
    void allMistakesComeTogetherAndAWrongSourceTypeNamesBoth() {
        assertThatThrownBy(() -> frame(PEOPLE)
                        .applyMapping(List.of(
                                new Mapping("n", "long", "n", "long"),
                                new Mapping("nane", "string", "name", "string"),
                                new Mapping("unused", "int", "at", "timestamp"),
                                new Mapping("address", "struct", "address", "struct<city: string>"))))
                .hasMessageContainingAll(
                        "'n' is long, but it is string",
                        "Did you mean 'name'?",
                        "timestamp_seconds",
                        "every field of the old one");
    }

    @Test
    void mappingsThatCannotBeMeantAreRefused() {
        assertThatThrownBy(() -> map(List.of(List.of("n", "a"), List.of("name", "A.b")), false))
                .hasMessageContaining("'A.b' clashes with the earlier 'a'");
        assertThatThrownBy(() -> map(List.of(List.of("n", "a", "lnog")), false))
                .hasMessageContaining("Did you mean 'long'?");
        assertThatThrownBy(() -> map(List.of(List.of("n")), false)).hasMessageContaining("found a list of 1");
        assertThatThrownBy(() -> map(List.of(List.of("N", "n")), true)).hasMessageContaining("case_sensitive");
        assertThatThrownBy(() -> frame("SELECT array(named_struct('a', 1)) AS list")
                        .applyMapping(List.of(new Mapping("list.a", "int", "a", "int"))))
                .hasMessageContaining("only a struct has fields");
    }

    @Test
    void textIsReadWithTheGivenSpellings() {
        DynamicFrame mapped = new ApplyMapping()
                .apply(Map.of(
                        "frame",
                        frame("SELECT '03/04/2027' AS d, '1.234,5' AS x"),
                        "mappings",
                        List.of(List.of("d", "d", "date"), List.of("x", "x", "double")),
                        "dateFormat",
                        "d/M/yyyy",
                        "decimalSeparator",
                        ","));

        assertThat(json(mapped)).containsExactly("{'d':'2027-04-03','x':1234.5}");
    }

    @Test
    void aCastThatCannotFailAddsNoCheckAndKeepsMetadata() {
        Metadata comment = Metadata.fromJson("{\"comment\": \"years\"}");
        DynamicFrame mapped = DynamicFrame.fromDF(TestSpark.session()
                        .range(1)
                        .select(col("id").cast("int").as("age", comment)))
                .applyMapping(List.of(new Mapping("age", "int", "years", "long")));

        assertThat(mapped.errorTrail().countsByStep()).isEmpty();
        assertThat(mapped.schema().apply("years").metadata()).isEqualTo(comment);
    }

    private static DynamicFrame map(List<List<String>> mappings, boolean caseSensitive) {
        return new ApplyMapping()
                .apply(Map.of("frame", frame(PEOPLE), "mappings", mappings, "case_sensitive", caseSensitive));
    }
}
