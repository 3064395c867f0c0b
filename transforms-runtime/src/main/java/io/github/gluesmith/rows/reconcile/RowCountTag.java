package io.github.gluesmith.rows.reconcile;

import io.github.gluesmith.rows.Rows;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;

/** A claim about a plan node's row count, which reconciliation verifies. Spark ignores it. */
public final class RowCountTag implements Serializable {

    private static final long serialVersionUID = 1L;
    private static final TreeNodeTag<RowCountTag> KEY = new TreeNodeTag<>("gluesmith.rowCount");

    sealed interface Claim {
        LogicalPlan input();
    }

    /** The node has the rows of {@code input}, less {@code errorCount}. */
    record Rejection(LogicalPlan input, LongSupplier errorCount) implements Claim {}

    /** The node and the other one with this {@code split} together have the rows of {@code input}. */
    record SplitOutput(LogicalPlan input, Object split, boolean isFirst) implements Claim {}

    /** The node is a stored copy of {@code input}, whose {@code rowCount} is known without computing it again. */
    record Storage(LogicalPlan input, LongSupplier rowCount) implements Claim {}

    /** Only the driver reads it, though a plan can be serialised with a task. */
    private final transient Claim claim;

    private RowCountTag(Claim claim) {
        this.claim = claim;
    }

    /** Claims that {@code output} is {@code input} without {@code errorCount} rows, and returns it. */
    public static Rows tagRejection(Rows input, Rows output, LongSupplier errorCount) {
        return tag(output, new Rejection(getPlan(input), errorCount));
    }

    /** Claims that each row of {@code input} is in exactly one of {@code first} and {@code second}. */
    public static void tagSplit(Rows input, Rows first, Rows second) {
        Object split = new Object();
        tag(first, new SplitOutput(getPlan(input), split, true));
        tag(second, new SplitOutput(getPlan(input), split, false));
    }

    /** Claims that {@code stored} is a cache or checkpoint of {@code input} with {@code rowCount} rows, and returns it. */
    public static Rows tagStorage(Rows input, Rows stored, LongSupplier rowCount) {
        return tag(stored, new Storage(getPlan(input), rowCount));
    }

    static Optional<Claim> findClaim(LogicalPlan node) {
        scala.Option<RowCountTag> tag = node.getTagValue(KEY);
        return tag.isDefined() ? Optional.ofNullable(tag.get().claim) : Optional.empty();
    }

    private static Rows tag(Rows rows, Claim claim) {
        getPlan(rows).setTagValue(KEY, new RowCountTag(claim));
        return rows;
    }

    private static LogicalPlan getPlan(Rows rows) {
        return rows.data().queryExecution().analyzed();
    }
}
