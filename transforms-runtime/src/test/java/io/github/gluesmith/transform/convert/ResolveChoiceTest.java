package io.github.gluesmith.transform.convert;

import static io.github.gluesmith.transform.Harness.frame;
import static io.github.gluesmith.transform.Harness.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Harness;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.metrics.source.CodegenMetrics;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class ResolveChoiceTest {

    /** The objects as the field {@code r}, after a plain {@code id}. */
    private static DynamicFrame records(String... objects) {
        return frame(Stream.of(objects)
                        .map(object -> "(1L, '" + object.replace('\'', '"') + "')")
                        .collect(joining(", ", "VALUES ", " AS t(id, r)")))
                .unbox("r", "json");
    }

    private static DynamicFrame mixed() {
        return records("{'c':1}", "{'c':'2'}", "{'c':'x'}", "{}").renameField("r.c", "c");
    }

    private static DynamicFrame resolve(DynamicFrame frame, Object... arguments) {
        return Harness.of(new ResolveChoice())
                .touching("c", "r")
                .apply(Stream.concat(Stream.of("frame", frame), Stream.of(arguments))
                        .toArray());
    }

    @Test
    void whatCannotBeCastIsAnErrorRecord() {
        DynamicFrame cast = resolve(mixed(), "specs", List.of(List.of("c", "cast:long")));

        assertThat(json(cast)).containsExactly("{'id':1,'c':1}", "{'id':1,'c':2}", "{'id':1,'c':null}");
        assertThat(json(cast.errorsAsDynamicFrame()))
                .singleElement()
                .asString()
                .contains("'column':'c'", "Cannot read 'x' as BIGINT");
    }

    @Test
    void oneActionForAllLeavesPlainColumnsAlone() {
        DynamicFrame cast = resolve(mixed(), "choice", "cast:string");

        assertThat(json(cast))
                .containsExactly("{'id':1,'c':'1'}", "{'id':1,'c':'2'}", "{'id':1,'c':'x'}", "{'id':1,'c':null}");
        assertThat(cast.errorTrail().countsByStep()).doesNotContainKey("ResolveChoice");
    }

    @Test
    void theOtherActionsPickOrSpreadTheTypes() {
        DynamicFrame mixed = mixed();
        DynamicFrame struct = mixed.resolveChoice("make_struct");

        assertThat(json(mixed.resolveChoice("project:long")))
                .startsWith("{'id':1,'c':1}", "{'id':1,'c':null}")
                .hasSize(4);
        assertThat(json(resolve(mixed, "choice", "make_cols")))
                .startsWith("{'id':1,'c_long':1,'c_string':null}", "{'id':1,'c_long':null,'c_string':'2'}");
        assertThat(json(struct))
                .startsWith("{'id':1,'c':{'long':1,'string':null}}")
                .endsWith("{'id':1,'c':null}");
        assertThat(Choices.isChoice(struct.schema().apply("c").dataType())).isFalse();
    }

    @Test
    void aPlainColumnIsAChoiceOfOneType() {
        DynamicFrame resolved = frame("SELECT '7' AS a, 1L AS b, 2L AS c, 3L AS d")
                .resolveChoice(
                        Map.of("a", "cast:decimal(3,1)", "b", "make_cols", "c", "make_struct", "d", "project:long"));

        assertThat(json(resolved)).containsExactly("{'a':7.0,'b_long':1,'c':{'long':2},'d':3}");
    }

    @Test
    void bracketsLeadThroughArrays() {
        DynamicFrame lists = records(
                "{'myList':[{'price':1},{'price':'2'}],'tags':[1,'a']}",
                "{'myList':[{'price':3},{'price':true},{'price':'x'}]}");
        DynamicFrame resolved =
                resolve(lists, "specs", Map.of("r.myList[].price", "cast:double", "r.tags[]", "cast:string"));

        assertThat(json(resolved))
                .containsExactly("{'id':1,'r':{'myList':[{'price':1.0},{'price':2.0}],'tags':['1','a']}}");
        assertThat(json(resolved.errorsAsDynamicFrame()))
                .singleElement()
                .asString()
                .contains("'column':'r.myList[].price'");
        assertThat(json(lists.resolveChoice("make_cols")).get(0))
                .contains(
                        "{'price_boolean':null,'price_long':1,'price_string':null}",
                        "'tags':[{'long':1,'string':null},");
    }

    @Test
    void choicesWithinChoicesAreResolvedFromTheInsideOut() {
        DynamicFrame nested = records("{'d':{'a':1}}", "{'d':{'a':'b'}}", "{'d':5}");

        assertThat(nested.resolveChoice("cast:string")
                        .toDF()
                        .select("r.d")
                        .as(Encoders.STRING())
                        .collectAsList())
                .containsExactly("{\"a\":\"1\"}", "{\"a\":\"b\"}", "5");
        assertThat(nested.resolveChoice(Map.of("r.d", "cast:long")).errorsCount())
                .isEqualTo(2);
    }

    @Test
    void matchCatalogTakesTheTypesOfATable() {
        DynamicFrame mixed = mixed();
        TestSpark.session().sql("SELECT 1 AS c, 'x' AS id").createOrReplaceGlobalTempView("resolved");

        assertThat(json(new ResolveChoice()
                        .apply(Map.of(
                                "frame",
                                mixed,
                                "choice",
                                "match_catalog",
                                "database",
                                "global_temp",
                                "table_name",
                                "resolved"))))
                .containsExactly("{'id':1,'c':1}", "{'id':1,'c':2}", "{'id':1,'c':null}");
        assertThat(json(new ResolveChoice()
                        .apply(Map.of("frame", mixed, "choice", "match_catalog", "schema", "C STRING"))))
                .startsWith("{'id':1,'c':'1'}");
    }

    @Test
    void whatWouldLoseValuesOrMeansNothingIsRefused() {
        DynamicFrame frame = frame("SELECT 'a' AS c, 1 AS c_string, array(1) AS list");

        assertThatThrownBy(() ->
                        frame.resolveChoice(Map.of("c", "project:long", "list", "cast:long", "lisd", "make_cols")))
                .hasMessageContainingAll(
                        "every value would be lost", "ResolveChoice on list[]", "Did you mean 'list'?");
        assertThatThrownBy(() -> frame.resolveChoice(Map.of("c", "make_cols")))
                .hasMessageContaining("named 'c_string'");
        assertThatThrownBy(() -> frame.resolveChoice(Map.of("c", "cast:int", "C", "cast:long")))
                .hasMessageContaining("two actions");
        assertThatThrownBy(() -> frame.resolveChoice("cast")).hasMessageContaining("cast:long");
        assertThatThrownBy(() -> frame.resolveChoice("match_catalog")).hasMessageContaining("'table_name'");
        assertThatThrownBy(() -> new ResolveChoice().apply(Map.of("frame", frame)))
                .hasMessageContaining("Give either");
    }

    @Test
    void aTextIsParsedOnceAndTheGeneratedCodeIsReused() {
        DynamicFrame texts = frame("SELECT string(id) AS c FROM range(3)");
        Supplier<Dataset<Row>> cast =
                () -> texts.resolveChoice(Map.of("c", "cast:long")).rows().visible();
        cast.get().collectAsList();
        long compiled = CodegenMetrics.METRIC_COMPILATION_TIME().getCount();

        Dataset<Row> again = cast.get();

        assertThat(again.collectAsList()).hasSize(3);
        assertThat(CodegenMetrics.METRIC_COMPILATION_TIME().getCount()).isEqualTo(compiled);
        assertThat(again.queryExecution().optimizedPlan().toString()).containsOnlyOnce("_wire(c");
    }
}
