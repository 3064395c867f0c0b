package io.github.gluesmith.rows.convert;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.values.Spellings;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CastsTest {

    private static final String FAULT = "fault";

    /** A value in SQL, a type, and the result as JSON. */
    private static final String CASES = """
            '42'                         | bigint        | 42
            ''                           | int           | null
            'a'                          | int           | fault
            '1.9'                        | int           | fault
            '3000000000'                 | int           | fault
            '1.005'                      | decimal(5,2)  | fault
            'yes'                        | boolean       | true
            '2027-01-02'                 | date          | "2027-01-02"
            '2027-01-02 junk'            | date          | fault
            '2027-01-02 07:08:09.012'    | timestamp     | "2027-01-02T07:08:09.012Z"
            '2027-01-02 07:08:09'        | timestamp_ntz | "2027-01-02T07:08:09.000"
            'é'                          | binary        | "w6k="
            X'C3A9'                      | string        | "é"
            X'FF'                        | string        | fault
            -2147483648L                 | int           | -2147483648
            2147483648L                  | int           | fault
            9007199254740993L            | double        | fault
            9007199254740994L            | double        | 9.007199254740994E15
            100                          | decimal(4,2)  | fault
            100                          | decimal(12,2) | 100.00
            2D                           | tinyint       | 2
            2.5D                         | bigint        | fault
            9223372036854775808D         | bigint        | fault
            double('NaN')                | int           | fault
            double('NaN')                | decimal(5,2)  | fault
            double('NaN')                | float         | "NaN"
            0.1D                         | float         | 0.1
            0.123456789D                 | float         | fault
            0.1D                         | decimal(5,2)  | 0.10
            1.50                         | decimal(2,1)  | 1.5
            1.55                         | decimal(2,1)  | fault
            1.50                         | double        | 1.5
            2.00                         | int           | 2
            0.000000001                  | string        | "0.000000001"
            true                         | int           | 1
            true                         | decimal(1,1)  | fault
            0                            | boolean       | false
            2                            | boolean       | fault
            null                         | date          | null
            DATE'2027-01-02'             | timestamp     | "2027-01-02T00:00:00.000Z"
            TIMESTAMP'2027-01-02'        | date          | "2027-01-02"
            TIMESTAMP'2027-01-02 07:08'  | date          | fault
            array('1', null)             | array<int>    | [1,null]
            array(array('1', 'x'))       | array<array<int>> | fault
            map('k', '1')                | map<string,int> | {"k":1}
            map('k', 'x')                | map<string,int> | fault
            named_struct('b', '2', 'a', 1) | struct<a:bigint,c:date,b:int> | {"a":1,"c":null,"b":2}
            named_struct('b', 'x')       | struct<b:int> | fault
            named_struct('b', 1)         | string        | "{\\"b\\":1}"
            """;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aValueIsKeptExactlyOrIsAFault(boolean ansi) {
        SparkSession spark = TestSpark.fresh();
        spark.conf().set("spark.sql.ansi.enabled", ansi);
        spark.conf().set("spark.sql.datetime.java8API.enabled", ansi);
        List<String[]> cases =
                CASES.lines().map(line -> line.split(" *\\| *", -1)).toList();
        // The checkpoint keeps Spark from folding the values, so that its generated code runs.
        Dataset<Row> values = spark.range(1)
                .select(IntStream.range(0, cases.size())
                        .mapToObj(i -> expr(cases.get(i)[0]).as("c" + i))
                        .toArray(Column[]::new))
                .localCheckpoint();

        Row outcomes = values.select(IntStream.range(0, cases.size())
                        .mapToObj(i -> outcome(values.schema().fields()[i], cases.get(i)[1]))
                        .toArray(Column[]::new))
                .first();

        assertThat(IntStream.range(0, cases.size())
                        .mapToObj(i -> cases.get(i)[0] + " as " + cases.get(i)[1] + ": " + outcomes.getString(i)))
                .containsExactlyElementsOf(cases.stream()
                        .map(row -> row[0] + " as " + row[1] + ": "
                                + (row[2].equals(FAULT) ? FAULT : "{\"v\":" + row[2] + "}"))
                        .toList());
    }

    private static Column outcome(StructField field, String type) {
        Derived cast = Derived.of(field)
                .then(new Casts(Spellings.ORDINARY).between(field.dataType(), DataType.fromDDL(type), field.name()));
        return when(
                        cast.fault()
                                .map(fault -> fault.apply(cast.value()))
                                .map(Column::isNotNull)
                                .orElse(lit(false)),
                        FAULT)
                .otherwise(to_json(struct(cast.value().as("v")), Map.of("ignoreNullFields", "false")));
    }
}
