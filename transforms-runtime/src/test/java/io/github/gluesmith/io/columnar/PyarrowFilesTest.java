package io.github.gluesmith.io.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.OutsideData;
import io.github.gluesmith.io.TestSource;
import org.junit.jupiter.api.Test;

/** Files that pyarrow wrote. */
class PyarrowFilesTest {

    private static TestSource openSource(String format, String name) {
        return new TestSource(format, OutsideData.file("faults/" + name));
    }

    @Test
    void readsAColumnThatWasRenamedAfterSparkWroteIt() {
        assertThat(openSource("parquet", "stale-spark-schema.parquet").rows())
                .extracting(row -> row.<Number>getAs("amount").intValue())
                .containsExactly(10, 20);
    }

    @Test
    void readsOrcDatesBeforeTheGregorianCutover() {
        assertThat(openSource("orc", "old-dates.orc").json().toString()).contains("0001-01-01", "1500-03-01");
    }

    @Test
    void refusesNearEqualNames() {
        assertThat(openSource("parquet", "near-equal-names.parquet").failure()).contains("'a' and 'a '");
    }
}
