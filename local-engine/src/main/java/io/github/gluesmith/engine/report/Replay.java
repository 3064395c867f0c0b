package io.github.gluesmith.engine.report;

import io.github.gluesmith.rows.spark.FrameMarks;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.spark.SparkMessages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Finds the rows of each frame after the run, by applying its step's own part of the plan to the rows that were found
 * for its inputs.
 *
 * <p>Counting inside the run would keep Spark from merging steps and from pruning, and it would compute values that
 * the job never needs, which may fail. This way the run is the same with a report as without.
 */
final class Replay {

    /** A frame of up to this many rows is held whole. */
    private static final int MOST_ROWS = 2000;

    /** A source of more bytes than this may have huge rows, and only its first few are taken. */
    private static final long LARGE_BYTES = 8 << 20;

    private static final int ROWS_OF_LARGE = 200;

    private static final String TOO_LARGE = String.format(
            Locale.ROOT,
            "Steps are followed in full up to %,d rows and %d MiB of sample. Past that, only their first rows are, "
                    + "and not through joins, groups, windows or explodes.",
            MOST_ROWS,
            LARGE_BYTES >> 20);

    private static final String MAY_DIFFER = "These rows were computed again for this page. They depend on the clock, "
            + "on chance or on a choice among ties, so the run's own may differ.";

    /**
     * Rows of a frame.
     *
     * @param isWhole whether they are all of its rows
     * @param isAsRun whether they are sure to be the rows that the run had
     */
    record Held(List<InternalRow> rows, boolean isWhole, boolean isAsRun, String note) {

        static Held none(String why) {
            return new Held(List.of(), false, true, why);
        }

        static Held of(List<InternalRow> rows, boolean isWhole, boolean isAsRun) {
            return new Held(rows, isWhole, isAsRun, !isAsRun ? MAY_DIFFER : isWhole ? "" : TOO_LARGE);
        }

        /** With a count from elsewhere, enough first rows leave nothing to explain. */
        Held countedAs(long count) {
            return isAsRun && rows.size() >= RowTexts.firstRowsOf(count) ? new Held(rows, isWhole, true, "") : this;
        }
    }

    private final LocalPlans plans;
    private final Map<String, Held> frames = new HashMap<>();
    private boolean sourcesAreSmall = true;

    Replay(LocalPlans plans) {
        this.plans = plans;
    }

    /** Sources come before all else. */
    Held addSource(String frame, Dataset<Row> data) {
        Held held = guarded(() -> {
            int most = Plans.estimatedBytes(data) > LARGE_BYTES ? ROWS_OF_LARGE : MOST_ROWS;
            return first(most, data.queryExecution().analyzed(), true, true);
        });
        sourcesAreSmall &= held.isWhole();
        frames.put(frame, held);
        return held;
    }

    Held add(String frame, Dataset<Row> data) {
        Held held = of(data);
        frames.put(frame, held);
        return held;
    }

    /** The rows of {@code data}, which is made from frames that were added. */
    Held of(Dataset<Row> data) {
        return guarded(() -> {
            Cut cut = new Cut();
            LogicalPlan own = cut.atFrames(data.queryExecution().analyzed());
            boolean isWhole = cut.inputs.stream().allMatch(Held::isWhole);
            boolean isAsRun = cut.inputs.stream().allMatch(Held::isAsRun) && Plans.repeat(own) != Plans.Repeat.UNSTABLE;
            boolean isCheckpoint = Trees.children(own).isEmpty();
            if (cut.readsMore && !isCheckpoint && !sourcesAreSmall) {
                return Held.none(TOO_LARGE);
            }
            LogicalPlan rest = plans.fold(own);
            Optional<Held> partial =
                    cut.inputs.stream().filter(input -> !input.isWhole()).findFirst();
            if (partial.isPresent() && (partial.get().rows().isEmpty() || Plans.repeat(rest) != Plans.Repeat.CHEAP)) {
                return Held.none(partial.get().rows().isEmpty() ? partial.get().note() : TOO_LARGE);
            }
            return first(cut.readsMore && !sourcesAreSmall ? ROWS_OF_LARGE : MOST_ROWS, rest, isWhole, isAsRun);
        });
    }

    private Held first(int most, LogicalPlan plan, boolean isWhole, boolean isAsRun) {
        List<InternalRow> rows = plans.take(plan, most + 1);
        return Held.of(rows, isWhole && rows.size() <= most, isAsRun);
    }

    private static Held guarded(Supplier<Held> work) {
        try {
            return work.get();
        } catch (Exception | LinkageError e) {
            e.printStackTrace(System.err);
            return Held.none("The run got all that its sinks need, but not every value up to here can be computed: "
                    + SparkMessages.of(e));
        }
    }

    /** Puts the rows that are held in the place of each frame that a plan reads. */
    private final class Cut {

        private final List<Held> inputs = new ArrayList<>();

        /** Whether the plan also reads files, a checkpoint or a subquery, whose size is not known. */
        private boolean readsMore;

        LogicalPlan atFrames(LogicalPlan node) {
            Optional<Held> held = FrameMarks.frameAt(node).map(frames::get);
            if (held.isPresent()) {
                inputs.add(held.get());
                return plans.inPlaceOf(node, held.get().rows());
            }
            readsMore |= Trees.children(node).isEmpty()
                    ? !(node instanceof LocalRelation) && !node.nodeName().equals("CTERelationRef")
                    : Plans.expressions(node).anyMatch(SubqueryExpression::hasSubquery);
            return node.mapChildren(this::atFrames);
        }
    }
}
