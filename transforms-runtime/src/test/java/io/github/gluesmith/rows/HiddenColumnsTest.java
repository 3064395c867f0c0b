package io.github.gluesmith.rows;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.trim;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import java.util.Arrays;
import org.apache.spark.sql.Column;
import org.junit.jupiter.api.Test;

class HiddenColumnsTest {

    private final Rows rows = new Rows(
            TestSpark.session().sql("SELECT 'a' AS Name, 7L AS " + Rows.POSITION + ", 'f.csv' AS " + Rows.FILE),
            Rows.Order.NUMBERED);

    @Test
    void stayHiddenWhenEveryColumnIsRenamed() {
        Rows stripped = rows.change(data -> data.toDF("name", "gluesmith_position", "GluesmithFile"));
        Rows numbered = rows.change(data -> data.toDF("c0", "c1", "c2"));

        assertThat(stripped.data().columns()).containsExactly("name", Rows.POSITION, Rows.FILE);
        assertThat(numbered.data().columns()).containsExactly("c0", Rows.POSITION, Rows.FILE);
        assertThat(numbered.order()).isEqualTo(Rows.Order.NUMBERED);
    }

    @Test
    void areDroppedWhenEveryColumnIsRewritten() {
        Rows trimmed = rows.change(data -> data.select(Arrays.stream(data.columns())
                .map(name -> trim(col(name)).as("src_" + name))
                .toArray(Column[]::new)));

        assertThat(trimmed.data().columns()).containsExactly("src_Name");
        assertThat(trimmed.order()).isEqualTo(Rows.Order.NONE);
    }

    @Test
    void doNotHideOtherColumnsOrADeliberateCopy() {
        assertThat(rows.change(data -> data.select(rows.file().as("file"), lit(1L).as("n"), col("Name")))
                        .visible()
                        .columns())
                .containsExactly("file", "n", "Name");
    }
}
