package io.github.gluesmith.rows.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.FrameMarks;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each test gives a sink a count that its plan rules out. */
class ReconciliationTest {

    private final Rows source =
            mark("in", new Rows(TestSpark.session().range(10).toDF(), Rows.Order.NONE));
    private final Reconciliation reconciliation = new Reconciliation(Map.of("in", new RecordCounts(10, 0, 0)));

    @Test
    void detectsARowLostBetweenSourceAndSink() {
        assertThatThrownBy(() -> reconciliation.addSink("out", source.data().selectExpr("id + 1"), 9))
                .hasMessageContaining("10 in source 'in' must equal 9 in sink 'out'.");
    }

    @Test
    void detectsARowLostWithoutAnErrorRecord() {
        Rows good = mark("cast", RowCountTag.tagRejection(source, filter(source, "id > 1"), () -> 1));

        assertThatThrownBy(() -> reconciliation.addSink("out", good.data(), 8))
                .hasMessageContaining(
                        "10 in source 'in' must equal 8 in sink 'out' + 1 in the error records of 'cast'.");
    }

    @Test
    void detectsTwoSinksThatDisagreeAboutOneFrame() {
        Rows filtered = mark("filtered", filter(source, "id > 1"));
        reconciliation.addSink("a", filtered.data(), 8);

        assertThatThrownBy(() -> reconciliation.addSink("b", filtered.data(), 7))
                .hasMessageContaining("8 in sink 'a' must equal 7 in sink 'b'.");
    }

    @Test
    void detectsARowInBothFramesOfASplitOfStoredRows() {
        Rows filtered = filter(source, "id > 1");
        Rows stored =
                mark("filtered", RowCountTag.tagStorage(filtered, filtered.change(data -> data.select("*")), () -> 8));
        addSplitSinks(stored, 4, 5);

        assertThatThrownBy(reconciliation::addStoredRows)
                .hasMessageContaining("8 in the stored rows of 'filtered' must equal 4 in sink 'a' + 5 in sink 'b'.");
    }

    @Test
    void claimsNothingOfASplitWhoseInputWasNotCounted() {
        addSplitSinks(filter(source, "id > 1"), 4, 5);
        reconciliation.addStoredRows();

        assertThat(reconciliation.getSourceBalance("in").isReconciled()).isFalse();
        assertThat(reconciliation.getSplitBalance("split").isReconciled()).isFalse();
    }

    private void addSplitSinks(Rows input, long firstCount, long secondCount) {
        Rows first = mark("split.a", filter(input, "id > 5"));
        Rows second = mark("split.b", filter(input, "id <= 5"));
        RowCountTag.tagSplit(input, first, second);
        reconciliation.addSink("a", first.data(), firstCount);
        reconciliation.addSink("b", second.data(), secondCount);
    }

    private static Rows filter(Rows rows, String condition) {
        return rows.change(data -> data.filter(condition));
    }

    private static Rows mark(String frame, Rows rows) {
        FrameMarks.mark(rows, frame);
        return rows;
    }
}
