package io.github.gluesmith.transform.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.run.pipeline.JobSession;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImplicitCastTest {
    private static final SparkSession SPARK = JobSession.pin(TestSpark.fresh());

    /** The input's own implicit cast is not the step's. */
    private static final DynamicFrame INPUT =
            DynamicFrame.fromDF(SPARK.sql("""
            SELECT CAST(70000000000000001 + id AS DECIMAL(38,0)) AS wide, string(70000000000000001 + id) AS s,
              int(id) AS i, id AS l, coalesce(id, 1D) AS d, float(0.1) AS f, CAST(id AS DECIMAL(10,2)) AS price,
              DATE'2027-01-02' AS day, TIMESTAMP'2027-01-02 03:04:05' AS ts
            FROM range(2)""")).withName("t");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT a.i FROM t a JOIN t b ON a.wide = b.s                     | DECIMAL(38,0) and STRING
            SELECT a.i FROM t a JOIN t b ON a.l = b.s                        | BIGINT and STRING
            SELECT * FROM (SELECT wide k FROM t) JOIN (SELECT s k FROM t) USING (k) | DECIMAL(38,0) and STRING
            SELECT i FROM t WHERE wide IN (SELECT s FROM t)                  | to DOUBLE
            SELECT i FROM t a WHERE EXISTS (SELECT 1 FROM t WHERE s = a.l)   | STRING and BIGINT
            WITH w AS (SELECT wide > s AS x FROM t) SELECT * FROM w          | DECIMAL(38,0) and STRING
            SELECT CASE WHEN i < 10 THEN concat('0', i) ELSE i END FROM t    | STRING and INT
            SELECT IF(i < 10, '01', i) FROM t                                | STRING and INT
            SELECT nvl(s, day) FROM t                                        | STRING and DATE
            SELECT array(l, d) FROM t                                        | BIGINT and DOUBLE
            SELECT coalesce(array(l), array(d)) FROM t                       | ARRAY<BIGINT> and ARRAY<DOUBLE>
            SELECT s FROM t UNION ALL SELECT i FROM t                        | from STRING to BIGINT
            SELECT l FROM t EXCEPT SELECT d FROM t                           | from BIGINT to DOUBLE
            SELECT l = d FROM t                                              | BIGINT and DOUBLE
            SELECT bigint(s) = double(s) FROM t                              | BIGINT and DOUBLE
            SELECT s = 70000000000000001.0 FROM t                            | to DOUBLE
            SELECT greatest(wide, price) FROM t                              | DECIMAL(38,0) and DECIMAL(10,2)
            SELECT f = 0.1 FROM t                                            | from FLOAT to DOUBLE
            SELECT day >= '2027-01-02 10:00:00' FROM t                       | from STRING to DATE
            SELECT sum(s) FROM t                                             | from STRING to DOUBLE
            SELECT sum(s) OVER (PARTITION BY i) FROM t                       | from STRING to DOUBLE
            SELECT s * price FROM t                                          | from STRING to DOUBLE
            SELECT repeat('x', price) FROM t                                 | from DECIMAL(10,2) to INT
            """)
    void refusesLossyImplicitCast(String query, String expected) {
        assertThatThrownBy(() -> Sql.apply(query, INPUT))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll("Spark would implicitly cast", expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s > 5, s = 5, s IN (1, 2), s BETWEEN 1 AND 2.5, s + 1, s / 2, s * d, s < day, nullif(s, 0)",
                "i = l, i = d, l > d, l > 1.5, price = 1, price > '5', i = '01', wide > 0, f > 0.5, f = float(0.1)",
                "day = ts, day >= '2027-01-02', ts < '2027-01-02 10:00', s = current_date(), coalesce(day, '2027-01-01')",
                "coalesce(i, '0'), coalesce(d, 0), coalesce(price, 0), IF(i > 0, l, NULL), array(i, l), nvl(i, price)",
                "l / 3, l * d, price * 0.2, wide + 1, sqrt(l), round(price, 1), pow(wide, 2), l % 2, l div 2",
                "'\uD83D\uDE00', int(s) a, double(wide), coalesce(bigint(s), l), date(s) b, CAST(s AS DOUBLE) + 1, try_cast(s AS INT)",
                "year(ts), to_date(s), to_date(ts), datediff(ts, s), from_unixtime(l / 1000), concat(s, i), substr(s, l)",
                "stddev(l) OVER (PARTITION BY i), lag(l, 1, 0) OVER (ORDER BY i), element_at(array(s), i), map(1, s)[l]",
                "avg(s), sum(l) / count(*), percentile_approx(l, 0.5), coalesce(sum(price), 0), max(l) > avg(l)",
                "day + 1, day - INTERVAL 1 DAY, ts - day, INTERVAL 1 DAY * l, extract(SECOND FROM ts), split_part(s, ',', i)"
            })
    void acceptsValuePreservingCasts(String columns) {
        assertThat(Sql.apply("SELECT " + columns + " FROM t", INPUT).schema()).isNotNull();
    }

    @Test
    void explicitCastGivesExactJoin() {
        String query = "SELECT a.i FROM t a JOIN t b ON a.wide = CAST(b.s AS DECIMAL(38,0))";
        assertThat(Sql.apply(query, INPUT).toDF().count()).isEqualTo(2);
    }

    @Test
    void validatesFilterAndMapExpressions() {
        assertThatThrownBy(() -> INPUT.filter("wide = s")).hasMessageContaining("DECIMAL(38,0) and STRING");
        assertThatThrownBy(() -> INPUT.map(java.util.Map.of("v", "coalesce(s, i)")))
                .hasMessageContaining("STRING and INT");
        assertThat(INPUT.map(java.util.Map.of("v", "bigint(s)"))
                        .filter("double(v) > 0")
                        .toDF()
                        .count())
                .isEqualTo(2);
    }
}
