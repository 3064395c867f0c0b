package io.github.gluesmith.rows.spark;

import io.github.gluesmith.rows.Rows;
import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;

/** Shows where, in the plan of a step, the plan of a frame that it reads begins. Spark does nothing with the marks. */
public final class FrameMarks {

    private static final TreeNodeTag<Mark> TAG = new TreeNodeTag<>("gluesmith.frame");

    private record Mark(String frame, int columns) implements Serializable {}

    private FrameMarks() {}

    /** Rows that a step passed on untouched keep the name that they had. */
    public static void mark(Rows rows, String frame) {
        LogicalPlan plan = rows.data().queryExecution().analyzed();
        if (frameAt(plan).isEmpty()) {
            plan.setTagValue(TAG, new Mark(frame, plan.schema().size()));
        }
    }

    /** As {@link #frameAt}, also where Spark has widened the node. */
    public static Optional<String> findFrameWithSameRows(LogicalPlan node) {
        scala.Option<Mark> mark = node.getTagValue(TAG);
        return mark.isDefined() ? Optional.of(mark.get().frame()) : Optional.empty();
    }

    /** The frame whose rows {@code node} gives, unless Spark has widened it to reach a column that was dropped. */
    public static Optional<String> frameAt(LogicalPlan node) {
        scala.Option<Mark> mark = node.getTagValue(TAG);
        return mark.isDefined() && mark.get().columns() == node.schema().size()
                ? Optional.of(mark.get().frame())
                : Optional.empty();
    }
}
