package io.github.gluesmith.transform.split;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.TransformOptions;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitRowsTest {

    private static final List<String> OPERATORS = List.of("=", "!=", "<", "<=", ">", ">=");
    private static final List<String> NUMBERS = List.of(
            "0",
            "-0.5",
            "1",
            "2",
            "2.5",
            "10",
            "10.5",
            "-3",
            "127",
            "128",
            "-129",
            "1e-999999999",
            "1e999999999",
            "9007199254740993",
            "9007199254740992",
            "10.000000000000000000000000000000000000000001");

    private final SparkSession spark = TestSpark.fresh();

    @ParameterizedTest
    @ValueSource(strings = {"TINYINT", "BIGINT", "DECIMAL(5,1)", "STRING"})
    void agreesWithPlainJavaOnNumbers(String type) {
        Random random = new Random(type.hashCode());
        String values = NUMBERS.stream()
                .filter(number -> !number.contains("e"))
                .map(number -> "('" + number + "')")
                .collect(joining(","));
        Dataset<Row> source = spark.sql("SELECT named_struct('V', try_cast(v AS " + type + ")) AS box FROM VALUES "
                + values + ", (null), (' '), ('1e2') AS t(v)");
        List<Row> input = source.collectAsList();
        for (int trial = 0; trial < 25; trial++) {
            spark.conf().set("spark.sql.ansi.enabled", random.nextBoolean());
            Map<String, BigDecimal> bounds = new HashMap<>();
            for (int i = random.nextInt(2); i < 2; i++) {
                bounds.put(pick(OPERATORS, random), new BigDecimal(pick(NUMBERS, random)));
            }
            Map<Boolean, List<Row>> expected = input.stream()
                    .collect(Collectors.partitioningBy(
                            row -> meets(row.getStruct(0).get(0), bounds)));

            Dataset<Row> data = trial % 5 == 0 ? source.repartition(3) : source;
            DynamicFrameCollection parts = DynamicFrame.fromDF(data).splitRows(Map.of("BOX.v", bounds));

            assertThat(parts.select("frame1").toDF().collectAsList())
                    .as("%s", bounds)
                    .containsExactlyInAnyOrderElementsOf(expected.get(true));
            assertThat(parts.select("frame2").toDF().collectAsList())
                    .as("%s", bounds)
                    .containsExactlyInAnyOrderElementsOf(expected.get(false));
        }
    }

    private static boolean meets(Object value, Map<String, BigDecimal> bounds) {
        return value != null
                && !value.toString().isBlank()
                && bounds.entrySet().stream().allMatch(bound -> {
                    int order = new BigDecimal(value.toString()).compareTo(bound.getValue());
                    return bound.getKey().equals("!=")
                            ? order != 0
                            : bound.getKey().contains(order == 0 ? "=" : order < 0 ? "<" : ">");
                });
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DATE'2027-01-02'                      | DATE'2027-01-01'                      | 2027-01-01
            TIMESTAMP'2027-01-01 08:00:00.001Z'   | TIMESTAMP'2027-01-01 08:00:00Z'       | 2027-01-01T09:00:00+01:00
            TIMESTAMP_NTZ'2027-01-01 08:00:01'    | TIMESTAMP_NTZ'2027-01-01 08:00:00'    | 2027-01-01 08:00:00
            true                                  | false                                 | false
            11                                    | 9                                     | 10
            0.2F                                  | 0.1F                                  | 0.1
            0.2D                                  | 0.1D                                  | 0.1
            '9'                                   | '10'                                  | 10
            """)
    void textIsConvertedToTheColumnsType(String above, String notAbove, String constant) {
        spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
        Dataset<Row> data = spark.sql("VALUES (1, " + above + "), (2, " + notAbove + "), (3, null) AS t(id, `a.b`)");
        DynamicFrameCollection parts = DynamicFrame.fromDF(data).splitRows(Map.of("`a.b`", Map.of(">", constant)));
        assertThat(ids(parts.select("frame1"))).containsExactly(1);
        assertThat(ids(parts.select("frame2"))).containsExactly(2, 3);
    }

    @ParameterizedTest
    @CsvSource({"=,-128,1", "<=,-128,1", "=,127,2", ">=,127,2"})
    void aConstantAtTheLimitOfTheTypeMatchesThatValue(String operator, int constant, int expectedId) {
        Dataset<Row> data = spark.sql("VALUES (1, -128Y), (2, 127Y) AS t(id, v)");
        DynamicFrameCollection parts = DynamicFrame.fromDF(data).splitRows(Map.of("v", Map.of(operator, constant)));
        assertThat(ids(parts.select("frame1"))).containsExactly(expectedId);
    }

    @Test
    void aNumberIsNotConvertedToABoolean() {
        DynamicFrame frame = DynamicFrame.fromDF(spark.sql("SELECT true AS active"));
        assertThatThrownBy(() -> frame.splitRows(Map.of("active", Map.of("=", 1))))
                .hasMessageContaining("Cannot compare column 'active' (BOOLEAN) with '1'");
    }

    @Test
    void whatSparkWouldCastButIsNoNumberIsAnError() {
        Dataset<Row> data =
                spark.sql("VALUES (1, 'NaN'), (2, '1d'), (3, '0x1p3'), (4, '1,000'), (5, ' 11 ') AS t(id, v)");
        DynamicFrameCollection parts = DynamicFrame.fromDF(data)
                .splitRows(Map.of("v", Map.of("!=", 0)), "a", "b", TransformOptions.DEFAULTS.withStageThreshold(-1));
        assertThat(ids(parts.select("a"))).containsExactly(5);
        assertThat(ids(parts.select("b"))).containsExactly(1, 2, 3, 4);
        assertThat(parts.select("a").errorsCount()).isEqualTo(4);
    }

    @Test
    void everyRowIsInExactlyOneEvenIfTheInputIsRandom() {
        Dataset<Row> data = spark.range(500)
                .select(
                        col("id").cast("int"),
                        udf(() -> new Random().nextDouble(), DataTypes.DoubleType)
                                .asNondeterministic()
                                .apply()
                                .as("r"));
        DynamicFrameCollection parts = DynamicFrame.fromDF(data).splitRows(Map.of("r", Map.of("<", 0.5)));
        assertThat(Stream.concat(ids(parts.select("frame1")).stream(), ids(parts.select("frame2")).stream()))
                .hasSize(500)
                .doesNotHaveDuplicates();
    }

    @Test
    void bothSidesReachTheParquetReader(@TempDir java.nio.file.Path folder) {
        String path = folder.resolve("data").toString();
        spark.range(3).write().parquet(path);
        DynamicFrameCollection parts =
                DynamicFrame.fromDF(spark.read().parquet(path)).splitRows(Map.of("id", Map.of(">", 1.5)));
        assertThat(parts.values())
                .extracting(
                        frame -> frame.toDF().queryExecution().executedPlan().toString())
                .satisfiesExactly(
                        plan -> assertThat(plan).contains("PushedFilters: [IsNotNull(id), GreaterThan(id,1)]"),
                        plan -> assertThat(plan).contains("PushedFilters: [Or(LessThanOrEqual(id,1),IsNull(id))]"));
    }

    @Test
    void mistakesAreRefusedTogetherBeforeAnyRowIsRead() {
        DynamicFrame frame = DynamicFrame.fromDF(
                spark.sql("SELECT 1 AS age, current_date() AS day, array(1) AS tags, 'x' AS `a.b`"), "people");
        assertThatThrownBy(() -> frame.splitRows(Map.of(
                        "agee", Map.of(">", 1),
                        "age", Map.of(">", "ten"),
                        "day", Map.of("<", 2027),
                        "tags", Map.of("=", 1),
                        "a.b", Map.of("=", "x"))))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll(
                        "Cannot find column 'agee' in 'people'. Did you mean 'age'?",
                        "Cannot compare column 'age' (INT) with 'ten'",
                        "Cannot compare column 'day' (DATE) with '2027'",
                        "Cannot compare column 'tags' (ARRAY<INT>)",
                        "Did you mean '`a.b`'?");
        assertThatThrownBy(() -> frame.splitRows(Map.of("age", Map.of("==", 1))))
                .hasMessageContainingAll("Unknown operator '=='", "!=", "<=");
        assertThatThrownBy(() -> frame.splitRows(Map.of())).hasMessageContaining("at least one");
        assertThatThrownBy(() -> frame.splitRows(Map.of("age", Map.of()))).hasMessageContaining("at least one");
        assertThatThrownBy(() -> frame.splitRows(Map.of("age", Map.of("=", 1)), "a", "a"))
                .hasMessageContaining("both 'a'");
    }

    private static List<Integer> ids(DynamicFrame frame) {
        return frame.toDF().select("id").as(Encoders.INT()).collectAsList();
    }
}
