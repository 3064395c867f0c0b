package io.github.gluesmith.rows;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.Fuzz;
import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.order.SortKey;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class ColumnPathTest {

    private static final String[] PIECES = {"a", "B", ".", "`", "``", " ", "é", "\n", "[]", "*", " desc", " nulls last"
    };

    @Test
    void anyTextGivesAPathOrAProblem() {
        Fuzz.assertResultOrProblem(Fuzz.texts(1, 5_000, PIECES), text -> {
            ColumnPath path = ColumnPath.parse(Scalar.of(text));
            assertThat(ColumnPath.parse(Scalar.of(path.toString()))).isEqualTo(path);
        });
        Fuzz.assertResultOrProblem(Fuzz.texts(2, 5_000, PIECES), text -> SortKey.TYPE.read(Scalar.of(text)));
    }

    @Test
    void anyColumnCanBeNamed() {
        Fuzz.texts(3, 40, PIECES).filter(name -> !name.isEmpty()).forEach(name -> {
            Dataset<Row> data = TestSpark.session().range(1).select(lit(7).as(name), lit(8).as("other"));
            ColumnPath path = ColumnPath.parse(Scalar.of(new ColumnPath(List.of(name), Position.NONE).toString()));
            assertThat(data.select(path.resolve(data.schema(), "t").column()).first())
                    .isEqualTo(RowFactory.create(7));
        });
    }

    @Test
    void onlyStructsHaveFieldsAndNamesMustBeClear() {
        StructType schema = StructType.fromDDL("tags ARRAY<STRUCT<x: INT>>, id INT, ID INT");
        assertThatThrownBy(() -> ColumnPath.parse(Scalar.of("tags.x")).resolve(schema, "t"))
                .hasMessageContaining("only a struct has fields");
        assertThatThrownBy(() -> ColumnPath.parse(Scalar.of("id")).resolve(schema, "t"))
                .hasMessageContaining("Cannot tell which column 'id' means");
    }
}
