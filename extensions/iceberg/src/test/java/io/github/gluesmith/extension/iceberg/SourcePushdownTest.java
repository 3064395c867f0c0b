package io.github.gluesmith.extension.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.transform.DynamicFrame;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcePushdownTest {

    @Test
    void comparesUuidsAsText(@TempDir Path directory) {
        Lake lake = new Lake(directory);
        lake.sql("CREATE TABLE t (n INT) USING iceberg");
        lake.table().updateSchema().addColumn("id", Types.UUIDType.get()).commit();
        lake.sql("INSERT INTO t VALUES (1, 'f0000000-0000-0000-0000-000000000000')");

        assertThat(DynamicFrame.fromDF(lake.jobs.spark().table("t"))
                        .filter("id > '10000000-0000-0000-0000-000000000000'")
                        .count())
                .isEqualTo(1);
    }

    @Test
    void keepsNaNAndStillPushesDownSafeTypes(@TempDir Path directory) {
        Lake lake = new Lake(directory);
        lake.sql("CREATE TABLE t (name STRING, x DOUBLE) USING iceberg");
        lake.sql("INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES ('a', 5d), ('b', double('NaN')), ('c', 7d)");

        lake.jobs.run("""
                sources:
                  in: {format: iceberg, table: db.t}
                steps:
                  large: {transform: Filter, input: in, f: x > 10}
                sinks:
                  out: {input: large, format: parquet, path: "${data}/out", mode: overwrite}
                """);
        DynamicFrame table = DynamicFrame.fromDF(lake.jobs.spark().table("t"));

        assertThat(lake.jobs.rows("out")).containsExactly("b,NaN");
        assertThat(table.splitRows(Map.of("x", Map.of(">", 10))).values())
                .extracting(DynamicFrame::count)
                .containsExactly(1L, 2L);
        assertThat(table.filter("name = 'b'")
                        .toDF()
                        .queryExecution()
                        .executedPlan()
                        .toString())
                .contains("name = 'b'");
    }
}
