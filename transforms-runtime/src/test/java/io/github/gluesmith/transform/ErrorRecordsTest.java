package io.github.gluesmith.transform;

import static io.github.gluesmith.transform.TransformOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.transform.duplicates.FlagDuplicatesInColumn;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class ErrorRecordsTest {

    /** Two of five are no number in {@code a}, and one in {@code b}. */
    private final DynamicFrame frame = DynamicFrame.fromDF(
            TestSpark.session().sql("VALUES ('1', '1'), ('x', '1'), ('y', 'z'), ('20', '1'), (null, '') AS t(a, b)"));

    private static DynamicFrame unmet(DynamicFrame frame, String column, TransformOptions options) {
        return frame.splitRows(Map.of(column, Map.of(">", 10)), "met", "unmet", options)
                .select("unmet");
    }

    @Test
    void theFirstErrorFailsUnlessAThresholdIsSet() {
        DynamicFrame result = unmet(frame, "a", DEFAULTS);
        assertThatThrownBy(result::toDF)
                .isInstanceOf(ErrorThresholdException.class)
                .hasMessageContainingAll(
                        "'SplitRows' has 2 error records in 5 rows", "column 'a'", "'x'", "stageThreshold");
        assertThat(result.errorsCount()).isEqualTo(2);
    }

    @Test
    void aThresholdAllowsThatManyAndFailsOnTheNext() {
        assertThat(unmet(frame, "a", DEFAULTS.withStageThreshold(2)).count()).isEqualTo(4);
        assertThat(unmet(frame, "a", DEFAULTS.withStageThreshold(-1)).count()).isEqualTo(4);
        assertThat(unmet(frame, "a", DEFAULTS.withMaxErrorRate(0.4)).count()).isEqualTo(4);
        assertThatThrownBy(unmet(frame, "a", DEFAULTS.withStageThreshold(1))::assertErrorThreshold)
                .hasMessageContaining("more than its stageThreshold of 1");
        assertThatThrownBy(unmet(frame, "a", DEFAULTS.withMaxErrorRate(0.39))::toDF)
                .hasMessageContaining("more than its max_error_rate of 0.39");
    }

    @Test
    void totalThresholdCoversTheStepsBefore() {
        DynamicFrame first = unmet(frame, "a", DEFAULTS);
        DynamicFrame second = unmet(first, "b", DEFAULTS.withTotalThreshold(3));
        assertThat(second.count()).isEqualTo(4);
        assertThat(second.errorsCount()).isEqualTo(3);
        assertThat(second.stageErrorsCount()).isEqualTo(1);
        assertThatThrownBy(unmet(first, "b", DEFAULTS.withTotalThreshold(2))::toDF)
                .hasMessageContaining("3 error records, more than its totalThreshold of 2");
        assertThatThrownBy(unmet(first, "b", DEFAULTS.withStageThreshold(9))::toDF)
                .hasMessageContaining("no threshold allows any");
    }

    @Test
    void recordsAreCarriedThroughLaterSteps() {
        DynamicFrame split =
                unmet(frame, "b", DEFAULTS.withTransformationCtx("by_b").withInfo("nightly"));
        DynamicFrame flagged = FlagDuplicatesInColumn.apply(split, "a", "flag", "y", "n");
        assertThat(flagged.stageErrorsCount()).isZero();
        Dataset<Row> errors = flagged.errorsAsDynamicFrame().toDF();
        assertThat(errors.columns()).containsExactly("step", "info", "column", "reason", "file", "record");
        assertThat(errors.collectAsList())
                .containsExactly(RowFactory.create(
                        "by_b", "nightly", "b", "'z' is not a number.", null, "{\"a\":\"y\",\"b\":\"z\"}"));
    }
}
