package io.github.gluesmith.transform.duplicates;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlagDuplicatesInColumnTest {

    private final SparkSession spark = TestSpark.fresh();

    @TempDir
    Path folder;

    /** The reference: a row is flagged if a row before it has its key. */
    private static Map<Long, String> expectedFlags(List<Row> inOrder, Function<Row, Object> key) {
        Set<Object> seen = new HashSet<>();
        return inOrder.stream()
                .collect(toMap(row -> row.getAs("id"), row -> seen.add(key.apply(row)) ? "False" : "True"));
    }

    private static Map<Long, String> flags(Dataset<Row> flagged) {
        return flagged.collectAsList().stream().collect(toMap(row -> row.getAs("id"), row -> row.getAs("flag")));
    }

    private Dataset<Row> randomRows(Random random, int count, String keyType) {
        return spark.range(0, count, 1, 1 + random.nextInt(4))
                .selectExpr(
                        "id",
                        "nullif(pmod(xxhash64(id, " + random.nextInt() + "), " + (2 + random.nextInt(count))
                                + "), 0) AS k")
                .selectExpr("id", "named_struct('key', " + keyType + ") AS box", "pmod(xxhash64(id), 5) AS rank");
    }

    private Dataset<Row> stored(Dataset<Row> rows, String format) {
        String path = folder.resolve("a b%20é" + UUID.randomUUID()).toString();
        rows.write().option("parquet.block.size", 2048).format(format).save(path);
        return spark.read().format(format).load(path);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 | parquet | k
            2 | parquet | concat(if(k % 2 = 0, 'a', 'A'), k div 2)
            3 | parquet | array(k % 3, k)
            4 | orc     | date_add(DATE'2027-01-01', int(k))
            5 | json    | named_struct('x', string(k))
            6 | memory  | k / 4
            """)
    void agreesWithPlainJava(int seed, String format, String keyType) {
        Random random = new Random(seed);
        spark.conf().set("spark.sql.files.maxPartitionBytes", 3_000 + random.nextInt(9_000));
        spark.conf().set("spark.sql.files.openCostInBytes", 100);
        spark.conf().set("spark.sql.adaptive.enabled", seed % 2 == 0);
        spark.conf().set("spark.gluesmith.bitmapPageBytes", seed % 2 == 0 ? 1 : 1 << 20);
        Dataset<Row> rows = randomRows(random, 2_000, keyType);
        Dataset<Row> data = format.equals("memory") ? rows : stored(rows, format);
        List<Row> input = data.collectAsList();
        Function<Row, Object> key = row -> row.<Row>getAs("box").get(0);

        Dataset<Row> flagged = FlagDuplicatesInColumn.apply(data, "Box.KEY", "flag");

        assertThat(flagged.columns())
                .startsWith(data.columns())
                .endsWith("flag")
                .hasSize(4);
        assertThat(flags(flagged)).isEqualTo(expectedFlags(input, key));
        assertThat(flagged.drop("flag").collectAsList().stream().collect(toSet()))
                .isEqualTo(Set.copyOf(input));

        List<Row> byRank = input.stream()
                .sorted(Comparator.comparingLong(row -> -row.<Long>getAs("rank")))
                .toList();
        assertThat(flags(FlagDuplicatesInColumn.apply(data, "box.key", "flag", "True", "False", "rank DESC")))
                .isEqualTo(expectedFlags(byRank, key));
    }

    @Test
    void parquetRowsAreNotShuffledAndKeepTheirFlagsWhenSplitsChange() {
        Dataset<Row> data =
                stored(randomRows(new Random(7), 3_000, "k"), "parquet").filter("id % 7 > 0");
        Map<Long, String> expected =
                expectedFlags(data.collectAsList(), row -> row.getStruct(1).get(0));
        Dataset<Row> flagged =
                FlagDuplicatesInColumn.apply(FlagDuplicatesInColumn.apply(data, "rank", "other"), "box.key", "flag");

        spark.conf().set("spark.sql.files.maxPartitionBytes", 2_500);

        assertThat(flags(flagged)).isEqualTo(expected);
        assertThat(flagged.queryExecution().executedPlan().toString()).doesNotContain("Exchange");
    }

    @Test
    void aFileThatIsReadTwiceRepeatsItself() {
        String path = folder.resolve("data").toString();
        spark.range(3).coalesce(1).write().parquet(path);
        String file = spark.read().parquet(path).inputFiles()[0];
        for (Dataset<Row> twice : List.of(
                spark.read().parquet(path, file),
                spark.read().parquet(path).selectExpr("explode(array(id, id)) AS id"),
                spark.read().parquet(path).union(spark.read().parquet(path)))) {
            assertThat(FlagDuplicatesInColumn.apply(twice, "id", "flag")
                            .filter("flag = 'False'")
                            .count())
                    .isEqualTo(3);
        }
    }

    @Test
    void equalMeansWhatItMeansToGroupBy() {
        Dataset<Row> rows = spark.sql(
                "VALUES (1L, 0D), (2L, -0D), (3L, double('NaN')), (4L, double('NaN')), (5L, null), (6L, null) AS t(id, v)");
        for (Dataset<Row> data : List.of(rows, stored(rows.coalesce(1), "parquet"))) {
            assertThat(flags(FlagDuplicatesInColumn.apply(data, "v", "flag", "y", "n")))
                    .isEqualTo(Map.of(1L, "n", 2L, "y", 3L, "n", 4L, "y", 5L, "n", 6L, "y"));
        }
    }

    @Test
    void rowsWithNoOrderGetTheSameChoiceHoweverTheyArrive() {
        Dataset<Row> rows = spark.range(200).selectExpr("map('m', id) AS m", "id % 9 AS k", "id");
        List<Map<Long, String>> choices = Stream.of(rows, rows.orderBy(col("id").desc()))
                .map(data -> DynamicFrame.of("joined", new Rows(data, Rows.Order.NONE), ErrorTrail.EMPTY))
                .map(frame -> flags(FlagDuplicatesInColumn.apply(frame, "k", "flag", "y", "n")
                        .toDF()))
                .toList();
        assertThat(choices.get(0)).isEqualTo(choices.get(1));
        assertThat(choices.get(0).values()).filteredOn("n"::equals).hasSize(9);
    }

    @Test
    void emptyInputGivesTheColumns() {
        Dataset<Row> flagged =
                FlagDuplicatesInColumn.apply(stored(spark.range(0).toDF(), "parquet"), "id", "`is.repeat`");
        assertThat(flagged.columns()).containsExactly("id", "is.repeat");
        assertThat(flagged.count()).isZero();
    }

    @Test
    void mistakesAreRefusedTogether() {
        Dataset<Row> data = spark.sql("SELECT 'a' AS city, 'b' AS Flag, map(1, 2) AS m");
        assertThatThrownBy(() -> FlagDuplicatesInColumn.apply(data, "citty", "flag", "y", "n", "m desc"))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll(
                        "Did you mean 'city'?", "already has 'Flag'", "Cannot compare the values of 'm'");
    }

    @ParameterizedTest
    @ValueSource(longs = {10, 100_000})
    void oneTaskWithFewOrManyKeysFlagsTheSameWay(long keys, @TempDir Path data) {
        SparkSession session = TestSpark.session();
        session.range(0, keys + 7, 1, 1)
                .selectExpr("id", "id % " + keys + " AS k")
                .write()
                .mode("overwrite")
                .parquet(data.toString());

        Dataset<Row> flagged = FlagDuplicatesInColumn.apply(session.read().parquet(data.toString()), "k", "flag");

        assertThat(flagged.filter("flag = 'True'")
                        .selectExpr("count(*)", "min(id)")
                        .first())
                .isEqualTo(RowFactory.create(7L, keys));
    }
}
