package io.github.gluesmith.transform.nested;

import static io.github.gluesmith.transform.Harness.frame;
import static io.github.gluesmith.transform.Harness.json;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.Harness;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class NestedTransformsTest {

    @Test
    void unnestFlattensStructsInPlaceAndAddsNoRows() {
        DynamicFrame people = frame("""
                VALUES (named_struct('city', 'Ely', 'at', named_struct('x', 1)), 1, array(named_struct('home', named_struct('zip', 2))), array(3)),
                       (null, 2, null, null) AS t(address, id, friends, list)""");

        assertThat(json(Harness.of(new UnnestFrame()).touching("friends").apply("frame", people)))
                .containsExactly(
                        "{'address.city':'Ely','address.at.x':1,'id':1,'friends':[{'friends.val.home.zip':2}],'list':[3]}",
                        "{'address.city':null,'address.at.x':null,'id':2,'friends':null,'list':null}");
    }

    @Test
    void aChoiceOutlivesUnnestButNotRelationalize() {
        DynamicFrame mixed =
                frame("VALUES ('{\"c\":1}'), ('{\"c\":[2]}') AS t(r)").unbox("r", "json");

        assertThat(json(mixed.unnest().resolveChoice("cast:string"))).containsExactly("{'r.c':'1'}", "{'r.c':'[2]'}");
        assertThat(mixed.relationalize("t").keys()).containsExactly("t", "t_r.c.array");
    }

    @Test
    void namesThatWouldClashAreRefused() {
        DynamicFrame clashing = frame("SELECT named_struct('b', 1) AS a, 2 AS `A.b`");

        assertThatThrownBy(clashing::unnest).hasMessageContaining("Two fields would be named 'A.b'");
        assertThatThrownBy(() -> clashing.relationalize("t")).hasMessageContaining("Two fields would be named 'A.b'");
    }

    @Test
    void eachArrayBecomesAKeyAndATable() {
        DynamicFrame people = frame("""
                SELECT /*+ COALESCE(1) */ name, transform(ages, age -> named_struct('age', age, 'met', TIMESTAMP'2027-01-02')) AS friends
                FROM VALUES ('a', array(1, 2)), ('b', array(3, 4, 5)), ('c', array(6, 7)), ('d', array()), ('e', null) AS t(name, ages)""");

        DynamicFrameCollection tables =
                Harness.of(new Relationalize()).touching("friends").apply("frame", people, "staging_path", "unused");

        assertThat(tables.keys()).containsExactly("roottable", "roottable_friends");
        Dataset<Row> friends = tables.select("roottable_friends").toDF();
        assertThat(Types.relaxed(friends.schema()))
                .isEqualTo(
                        StructType.fromDDL("id BIGINT, index INT, `friends.val.age` INT, `friends.val.met` TIMESTAMP"));
        assertThat(cells(tables.select("roottable").toDF())).containsExactly("a,0", "b,1", "c,2", "d,3", "e,null");
        assertThat(cells(friends.select("id", "index")))
                .containsExactly("0,0", "0,1", "1,0", "1,1", "1,2", "2,0", "2,1");
    }

    @Test
    void keysAgreeAtEveryDepthThoughTheRowsComeInAnotherOrderEachTime() {
        Dataset<Row> shuffled = TestSpark.session()
                .range(50)
                .orderBy(udf(() -> Math.random(), DataTypes.DoubleType)
                        .asNondeterministic()
                        .apply())
                .selectExpr("id AS n", "array(map('a', array(id)), map('b', array(id, id))) AS m");

        DynamicFrameCollection tables = DynamicFrame.fromDF(shuffled).relationalize("t");

        assertThat(tables.keys()).containsExactly("t", "t_m", "t_m.val", "t_m.val.val");
        Dataset<Row> joined = tables.select("t").toDF();
        for (String column : List.of("m", "m.val", "m.val.val")) {
            joined = joined.join(
                    tables.select("t_" + column).toDF().drop("index").withColumnRenamed("id", column), column);
        }
        assertThat(cells(joined.selectExpr("count(*)", "count_if(n = `m.val.val.val`)", "count_if(`m.val.key` = 'b')")))
                .containsExactly("150,150,100");
    }

    private static List<String> cells(Dataset<Row> rows) {
        return rows.collectAsList().stream().map(row -> row.mkString(",")).toList();
    }
}
