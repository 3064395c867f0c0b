package io.github.gluesmith.extension.phone;

import static io.github.gluesmith.transform.Harness.frame;
import static io.github.gluesmith.transform.Harness.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.extension.phone.FormatPhoneNumber.Format;
import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Harness;
import io.github.gluesmith.transform.TransformOptions;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class FormatPhoneNumberTest {

    @Test
    void awsExampleGivesE164() {
        DynamicFrame formatted = Harness.of(new FormatPhoneNumber())
                .touching("phone")
                .apply(
                        "data_frame",
                                frame(
                                        "VALUES (1, '408-341-5669'), (2, '4083415669'), (3, null), (4, ' ') AS t(id, phone)"),
                        "source_column", "phone",
                        "default_region", "US");
        assertThat(json(formatted))
                .containsExactly(
                        "{'id':1,'phone':'+14083415669'}",
                        "{'id':2,'phone':'+14083415669'}",
                        "{'id':3,'phone':null}",
                        "{'id':4,'phone':' '}");
    }

    @Test
    void aNationalNumberOfAnotherRegionKeepsItsCountry() {
        DynamicFrame phones = frame("VALUES ('4083415669 x12'), ('+44 20 7946 0958') AS t(phone)");
        assertThat(json(FormatPhoneNumber.apply(phones, "phone", Format.NATIONAL, "usa", TransformOptions.DEFAULTS)))
                .containsExactly("{'phone':'(408) 341-5669 ext. 12'}", "{'phone':'+44 20 7946 0958'}");
    }

    @Test
    void whatCannotBeWrittenInFullIsAnErrorRecord() {
        DynamicFrame phones = frame("""
                VALUES ('030 901820', 'DEU'), ('+14083415669', null), ('341-5669', 'US'), ('n/a', 'US'), ('4083415669 x12', 'US'),
                ('4083415669', null), ('4083415669', 'Ohio') AS t(phone, region)""");
        DynamicFrame formatted = Harness.of(new FormatPhoneNumber())
                .touching("phone")
                .apply("data_frame", phones, "source_column", "phone", "default_region_column", "region");
        assertThat(json(formatted))
                .containsExactly("{'phone':'+4930901820','region':'DEU'}", "{'phone':'+14083415669','region':null}");
        List<Row> errors = formatted
                .errorsAsDynamicFrame()
                .toDF()
                .select("reason", "record")
                .collectAsList();
        assertThat(errors)
                .extracting(row -> row.getString(0))
                .containsExactly(
                        "'341-5669' has too few or too many digits for the country code +1.",
                        "'n/a' is no phone number.",
                        "'4083415669 x12' has an extension, which E164 would drop and the other formats keep.",
                        "'4083415669' has no known country code, and no default region is given.",
                        "'4083415669' has no known country code, and 'Ohio' is no region.");
        assertThat(errors.get(1).getString(1)).isEqualTo("{\"phone\":\"n/a\",\"region\":\"US\"}");
        assertThatThrownBy(formatted::toDF)
                .isInstanceOf(ErrorThresholdException.class)
                .hasMessageContaining("5 error records in 7 rows");
    }

    @Test
    void eachNumberIsParsedOnceAndTheRowsCountAsRepeatable() {
        Dataset<Row> formatted = FormatPhoneNumber.apply(
                frame("SELECT 4083415669 + id AS phone FROM range(1)").toDF(), "phone", "US");
        assertThat(formatted.first().getString(0)).isEqualTo("+14083415669");
        assertThat(formatted.queryExecution().optimizedPlan().toString()).containsOnlyOnce("4083415669");
        assertThat(Plans.repeat(formatted)).isEqualTo(Plans.Repeat.CHEAP);
    }

    @Test
    void aWrongRegionIsRefused() {
        DynamicFrame phones = frame("SELECT '1' AS phone");
        assertThatThrownBy(() -> FormatPhoneNumber.apply(phones.toDF(), "phone", "UK"))
                .hasMessageContaining("Unknown region 'UK'");
        assertThatThrownBy(() -> new FormatPhoneNumber()
                        .apply(Map.of(
                                "data_frame",
                                phones,
                                "source_column",
                                "phone",
                                "default_region",
                                "US",
                                "default_region_column",
                                "phone")))
                .hasMessageContaining("Remove one");
    }
}
