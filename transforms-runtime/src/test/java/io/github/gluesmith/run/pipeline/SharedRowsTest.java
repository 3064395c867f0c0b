package io.github.gluesmith.run.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.rows.Rows;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedRowsTest {

    private final SparkSession spark = TestSpark.fresh();

    @TempDir
    Path folder;

    private SharedRows open() {
        return new SharedRows(() -> Folder.at(
                new Configuration(),
                new org.apache.hadoop.fs.Path(folder.resolve("scratch").toUri())));
    }

    private Rows rows(String query) {
        return new Rows(spark.sql(query), Rows.Order.NONE);
    }

    @Test
    void aScanIsReadAgainAndAShuffleIsCachedOnceUntilTheEnd() {
        Rows scan = rows("SELECT id FROM range(9) WHERE id > 2");
        try (SharedRows shared = open()) {
            assertThat(shared.share(scan)).isSameAs(scan);
            Rows shuffled = shared.share(rows("SELECT id % 3, count(*) FROM range(9) GROUP BY 1"));
            assertThat(spark.sharedState().cacheManager().isEmpty()).isFalse();
            assertThat(shared.share(shuffled)).isSameAs(shuffled);
        }
        assertThat(spark.sharedState().cacheManager().isEmpty()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"java_method('java.util.UUID', 'randomUUID')", "current_timestamp()"})
    void rowsThatCanDifferAreKeptWhereNoLostExecutorTakesThem(String value) {
        try (SharedRows shared = open()) {
            Dataset<Row> once = shared.share(rows("SELECT " + value + " AS v FROM range(20)"))
                    .data();
            assertThat(once.select("v").collectAsList())
                    .hasSize(20)
                    .isEqualTo(once.select("v").collectAsList());
            assertThat(folder.resolve("scratch")).isNotEmptyDirectory();
        }
        assertThat(folder.resolve("scratch")).doesNotExist();
        spark.sparkContext().setCheckpointDir(null);
    }
}
