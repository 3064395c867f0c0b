package io.github.gluesmith.rows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.columnar.ParquetFormat;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.run.TestJobs;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.sql.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest {

    private static final String EDGE_VALUES = """
            SELECT *, named_struct('x', x, 'id', id) AS nested FROM VALUES
              (1, 5d, 5f, double('-0.0'), 'a', TIMESTAMP '2027-01-01 00:00:00.001', DATE '0001-01-01', -99999999999999999999.5, true),
              (2, double('NaN'), float('NaN'), double('-0.0'), '！', TIMESTAMP '2027-01-01 00:00:00.001', DATE '1500-03-01', 0.5, true),
              (3, 7d, 7f, -1d, '😀', TIMESTAMP '2027-01-01 00:00:00.001', DATE '1500-03-02', 99999999999999999999.5, NULL)
            AS t(id, x, f, zero, text, time, day, amount, flag)
            """;
    private static final List<String> CONDITIONS = List.of(
            "x > 10",
            "f = float('NaN')",
            "nested.x > 10",
            "zero >= 0",
            "text = '！'",
            "text > '！'",
            "time < TIMESTAMP '2027-01-01 00:00:00.0015'",
            "time != TIMESTAMP '2027-01-01 00:00:00.0015'",
            "day <= DATE '0001-01-01'",
            "day >= DATE '1500-03-02'",
            "amount >= 99999999999999999999.5",
            "amount < -99999999999999999999.4",
            "flag > false");

    private final SparkSession spark = TestSpark.fresh();

    @TempDir
    Path directory;

    @AfterEach
    void clearCache() {
        spark.catalog().clearCache();
    }

    private Dataset<Row> store(String format) {
        Dataset<Row> rows = spark.sql(EDGE_VALUES).coalesce(1);
        if (format.equals("cache")) {
            return rows.persist();
        }
        spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS");
        spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
        String path = directory.resolve("in").toString();
        rows.write().format(format).save(path);
        return spark.read().format(format).load(path);
    }

    private static List<Integer> collectIds(Dataset<Row> rows) {
        return rows.select("id").collectAsList().stream()
                .map(row -> row.getInt(0))
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "cache"})
    void filterKeepsTheRowsThatSparkSelectsInMemory(String format) {
        DynamicFrame stored = DynamicFrame.fromDF(store(format));
        for (String condition : CONDITIONS) {
            assertThat(collectIds(stored.filter(condition).toDF()))
                    .as(condition)
                    .isNotEmpty()
                    .isEqualTo(collectIds(spark.sql(EDGE_VALUES).filter(condition)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "cache"})
    void splitRowsSqlAndInferredJoinFiltersKeepNaN(String format) {
        DynamicFrame stored = DynamicFrame.fromDF(store(format), "stored");
        DynamicFrame keys =
                DynamicFrame.fromDF(spark.sql("SELECT double(concat('Na', chr(78 + id))) AS k FROM range(1)")
                        .filter("k > 10"));
        DynamicFrame labelled = stored.map(Map.of("size", "IF(x > 10, 'large', 'small')"));

        assertThat(stored.splitRows(Map.of("x", Map.of(">", 10))).values())
                .extracting(frame -> collectIds(frame.toDF()))
                .containsExactly(List.of(2), List.of(1, 3));
        assertThat(List.of(
                        Sql.apply("SELECT id FROM stored WHERE x > 10", stored),
                        stored.join(List.of("x"), List.of("k"), keys),
                        labelled.splitRows(Map.of("size", Map.of("=", "large"))).select("frame1")))
                .extracting(frame -> collectIds(frame.toDF()))
                .containsOnly(List.of(2));
    }

    @Test
    void safeTypesAreStillPushedDownAndNestedFieldsPruned() {
        spark.conf().set("spark.sql.maxMetadataStringLength", 1000);
        Dataset<Row> filtered = DynamicFrame.fromDF(store("parquet"))
                .filter("id > 1 AND nested.id > 2 AND text = 'a' AND day > DATE '2020-01-01' AND amount > 1 AND x > 1")
                .toDF();

        assertThat(filtered.select("nested.id").queryExecution().executedPlan().toString())
                .contains("GreaterThan(id,1)", "GreaterThan(nested.id,2)", "EqualTo(text,a)", "GreaterThan(day,")
                .contains("GreaterThan(amount,", "nested:struct<id:int>")
                .doesNotContain("GreaterThan(x,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TIMESTAMP_MILLIS", "TIMESTAMP_MICROS"})
    void parquetSourcePushesDownTimestampsOnlyInMicroseconds(String unit) {
        spark.conf().set("spark.sql.parquet.outputTimestampType", unit);
        spark.sql(EDGE_VALUES)
                .select("time")
                .write()
                .parquet(directory.resolve("in").toString());
        ParquetFormat format = new ParquetFormat();
        Rows source = format.read(
                        spark,
                        SourceFiles.list(new Configuration(), directory.resolve("in")),
                        Optional.empty(),
                        Arguments.bind("in", format.readOptions(), Node.Mapping.empty(Position.NONE)))
                .rows();

        Dataset<Row> earlier = Pushdown.restrict(source).data().filter("time < TIMESTAMP '2027-01-01 00:00:00.0015'");

        assertThat(earlier.count()).isEqualTo(3);
        assertThat(earlier.queryExecution().executedPlan().toString().contains("LessThan(time,"))
                .isEqualTo(unit.equals("TIMESTAMP_MICROS"));
    }

    @Test
    void barriersKeepTheSchemaWithItsMetadata() {
        StructType schema = StructType.fromDDL("x DOUBLE COMMENT 'a', `a.b` FLOAT, y DOUBLE, Y DOUBLE, "
                + "s STRUCT<x: DOUBLE COMMENT 'b', m: MAP<INT, INT>>, t STRUCT<u: STRUCT<`v.w`: DOUBLE>>");
        Dataset<Row> data =
                store("parquet").select("id").crossJoin(spark.createDataFrame(new ArrayList<Row>(), schema));

        assertThat(Pushdown.restrict(new Rows(data, Rows.Order.NONE)).schema()).isEqualTo(data.schema());
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void jobKeepsNaNFromAFileAndFromACachedFrame(String format) {
        store(format);
        TestJobs jobs = new TestJobs(directory);

        jobs.run("""
                sources:
                  in: {format: %s, path: "${data}/in"}
                steps:
                  ids: {transform: SelectFields, input: in, paths: [id, x]}
                  shuffled: {transform: Repartition, input: ids, num_partitions: 1}
                  direct: {transform: SplitRows, input: ids, comparison_dict: {x: {">": 10}}}
                  cached: {transform: SplitRows, input: shuffled, comparison_dict: {x: {">": 10}}}
                sinks:
                  a: {input: direct.frame1, format: parquet, path: "${data}/a", mode: overwrite}
                  b: {input: cached.frame1, format: parquet, path: "${data}/b", mode: overwrite}
                """.formatted(format));

        assertThat(List.of(jobs.rows("a"), jobs.rows("b"))).containsOnly(List.of("2,NaN"));
    }
}
