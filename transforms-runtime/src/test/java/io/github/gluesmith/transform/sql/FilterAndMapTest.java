package io.github.gluesmith.transform.sql;

import static io.github.gluesmith.transform.Harness.frame;
import static io.github.gluesmith.transform.Harness.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Harness;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterAndMapTest {

    private final DynamicFrame rows = frame("VALUES (1, 'x', 4), (2, null, 6), (0, 'y', 5) AS t(z, a, m)");

    private static Harness<DynamicFrame> map() {
        return Harness.of(new io.github.gluesmith.transform.sql.Map());
    }

    @Test
    void aSqlFilterDoesWhatSplitRowsCannot() {
        assertThat(json(Harness.of(new Filter()).apply("frame", rows, "f", "m = 4 or m = 6 -- either")))
                .containsExactly("{'z':1,'a':'x','m':4}", "{'z':2,'a':null,'m':6}");
    }

    @Test
    void whatAJavaFilterThrowsIsCounted() {
        FilterFunction<Row> isX = row -> row.<String>getAs("a").equals("x");
        DynamicFrame kept = Harness.of(new Filter()).apply("frame", rows, "f", isX, "stageThreshold", 1);
        assertThat(json(kept)).containsExactly("{'z':1,'a':'x','m':4}");
        assertThat(json(kept.errorsAsDynamicFrame()))
                .singleElement()
                .asString()
                .contains("NullPointerException", "z\\':2");
        assertThatThrownBy(() -> rows.filter(isX).toDF()).isInstanceOf(ErrorThresholdException.class);
    }

    @Test
    void expressionsSeeTheInputAndKeepItsOrder() {
        DynamicFrame mapped = map().touching("z", "m", "box")
                .apply(
                        "frame",
                        frame("VALUES (1, 'x', 4, named_struct('w', 5)) AS t(z, a, m, box)"),
                        "f",
                        new TreeMap<>(Map.of("M", "z", "z", "m", "`b.c`", "z + m", "box.h", "box.w * 2")));
        assertThat(json(mapped)).containsExactly("{'z':4,'a':'x','m':1,'box':{'w':5,'h':10},'b.c':5}");
    }

    @Test
    void aJavaFunctionIsCalledOnceForEachRow() {
        var calls = TestSpark.session().sparkContext().longAccumulator();
        MapFunction<Row, Row> counting = row -> {
            calls.add(1L);
            return row;
        };
        DynamicFrame input = frame("SELECT id, id AS again FROM range(10)");
        assertThat(json(input.map(counting, input.schema()))).hasSize(10);
        assertThat(calls.sum()).isEqualTo(10);
    }

    @Test
    void theIdentityFunctionChangesNothing() {
        DynamicFrame input =
                frame("SELECT TIMESTAMP'2027-01-01 07:08:09.012' AS z, map('k', array('v')) AS a, 1.50 AS m");
        MapFunction<Row, Row> identity = row -> row;
        assertThat(json(map().apply("frame", input, "f", identity))).isEqualTo(json(input));
    }

    @Test
    void aJavaFunctionMayChangeTheColumns() {
        MapFunction<Row, Row> invert = row -> row.isNullAt(1) ? null : RowFactory.create(10 / row.getInt(0));
        DynamicFrame mapped = map().apply("frame", rows, "f", invert, "schema", "inverse INT", "stageThreshold", -1);
        assertThat(json(mapped)).containsExactly("{'inverse':10}");
        assertThat(mapped.errorsCount()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explode(array(1, 2))              | more than one row, or makes several
            sum(z) OVER ()                    | more than one row, or makes several
            (SELECT max(id) FROM secrets)     | An expression cannot read a table
            z) FROM input UNION SELECT *, (z  | Invalid SQL
            zz                                | `zz` cannot be resolved
            """)
    void anExpressionStaysAnExpression(String sql, String expected) {
        assertThatThrownBy(() -> rows.map(Map.of("v", sql)))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(expected);
    }

    @Test
    void aConditionMayBeOneBooleanColumn() {
        assertThat(json(frame("VALUES (true), (false) AS t(flag)").filter("flag")))
                .containsExactly("{'flag':true}");
    }

    @Test
    void aDroppedColumnIsOutOfReach() {
        assertThatThrownBy(() -> rows.dropFields(List.of("m")).filter("m > 4"))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining("`m` cannot be resolved");
    }

    @Test
    void anExpressionMayFollowAStepOverManyRows() {
        assertThat(json(frame("SELECT max(id) AS top FROM range(3)").filter("top = 2")))
                .containsExactly("{'top':2}");
    }
}
