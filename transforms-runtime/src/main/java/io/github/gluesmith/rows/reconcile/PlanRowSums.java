package io.github.gluesmith.rows.reconcile;

import static io.github.gluesmith.rows.spark.TreeNodes.getChildren;

import io.github.gluesmith.rows.reconcile.RowCountTag.Claim;
import io.github.gluesmith.rows.reconcile.RowCountTag.Rejection;
import io.github.gluesmith.rows.reconcile.RowCountTag.SplitOutput;
import io.github.gluesmith.rows.reconcile.RowCountTag.Storage;
import io.github.gluesmith.rows.reconcile.RowSum.Measured;
import io.github.gluesmith.rows.reconcile.RowSum.SplitLoss;
import io.github.gluesmith.rows.reconcile.RowSum.Unknown;
import io.github.gluesmith.rows.spark.FrameMarks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.spark.sql.catalyst.plans.logical.DeserializeToObject;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MapElements;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.SerializeFromObject;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/** Derives the row count of analysed plans from those of the sources. The optimiser has no part in it, and so is checked. */
final class PlanRowSums {

    /** Nodes with one row for each row of their children. Any other node has an unknown row count. */
    private static final List<Class<?>> ROW_PRESERVING_NODES = List.of(
            Project.class,
            SubqueryAlias.class,
            View.class,
            Window.class,
            Sort.class,
            Union.class,
            RepartitionOperation.class,
            RebalancePartitions.class,
            ResolvedHint.class,
            DeserializeToObject.class,
            MapElements.class,
            SerializeFromObject.class);

    record Split(String step, RowSum input, RowSum first, RowSum second) {}

    record StoredRows(String frame, RowSum sum, LongSupplier rowCount) {}

    private final Map<String, RowSum> byFrame;
    private final Map<Object, Split> splits = new LinkedHashMap<>();
    private final Map<Claim, StoredRows> storedRows = new LinkedHashMap<>();

    PlanRowSums(Map<String, RowSum> bySource) {
        byFrame = new HashMap<>(bySource);
    }

    /** The splits in the plans so far, earliest first. */
    List<Split> getSplits() {
        return List.copyOf(splits.values());
    }

    List<StoredRows> getStoredRows() {
        return List.copyOf(storedRows.values());
    }

    /** The row count of {@code node}, which is a part of the plan of {@code enclosingFrame}. */
    RowSum deriveSum(LogicalPlan node, String enclosingFrame) {
        Optional<String> frame = FrameMarks.findFrameWithSameRows(node);
        if (frame.isEmpty()) {
            return deriveFromChildren(node, enclosingFrame);
        }
        // Not computeIfAbsent, which forbids recursion.
        RowSum sum = byFrame.get(frame.get());
        if (sum == null) {
            sum = deriveFromChildren(node, frame.get());
            byFrame.put(frame.get(), sum);
        }
        return sum;
    }

    private RowSum deriveFromChildren(LogicalPlan node, String frame) {
        Claim claim = RowCountTag.findClaim(node).orElse(null);
        if (claim instanceof SplitOutput output) {
            Split split = deriveSplit(output, frame);
            return output.isFirst() ? split.first() : split.second();
        } else if (claim instanceof Rejection rejection) {
            long errorCount = rejection.errorCount().getAsLong();
            RowSum errors = RowSum.of(new Measured("the error records of '" + getStep(frame) + "'", errorCount));
            return deriveSum(claim.input(), frame).minus(errorCount == 0 ? RowSum.ZERO : errors);
        } else if (claim instanceof Storage storage) {
            if (!storedRows.containsKey(claim)) {
                storedRows.put(claim, new StoredRows(frame, deriveSum(claim.input(), frame), storage.rowCount()));
            }
            return storedRows.get(claim).sum();
        } else if (ROW_PRESERVING_NODES.stream().anyMatch(type -> type.isInstance(node))) {
            return getChildren(node).stream()
                    .map(child -> deriveSum(child, frame))
                    .reduce(RowSum.ZERO, RowSum::plus);
        }
        return RowSum.of(new Unknown(new Object()));
    }

    private Split deriveSplit(SplitOutput output, String frame) {
        Split split = splits.get(output.split());
        if (split == null) {
            String step = getStep(frame);
            RowSum input = deriveSum(output.input(), frame);
            RowSum first = RowSum.of(new Unknown(output.split()));
            split = new Split(step, input, first, input.minus(first).minus(RowSum.of(new SplitLoss(step))));
            splits.put(output.split(), split);
        }
        return split;
    }

    private static String getStep(String frame) {
        return frame.split("\\.", 2)[0];
    }
}
