package io.github.gluesmith.engine.report;

import io.github.gluesmith.rows.spark.FrameMarks;
import io.github.gluesmith.rows.spark.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** The frames' exact row counts. One that is known also holds across every step that neither adds nor drops a row. */
final class Counts {

    private static final Set<String> KEEP_EVERY_ROW = Set.of(
            "Project",
            "Window",
            "Sort",
            "SubqueryAlias",
            "View",
            "ResolvedHint",
            "Repartition",
            "RepartitionByExpression",
            "WithCTE",
            "CTERelationDef");

    /** For each frame, the earliest one that is sure to have as many rows. */
    private final Map<String, String> asManyAs = new HashMap<>();

    private final Map<String, Long> ofRun = new HashMap<>();
    private final Map<String, Long> ofReplay = new HashMap<>();

    /** {@code isClean} says that the frame's step is known to have made no error record. */
    void add(String frame, Dataset<Row> data, boolean isClean) {
        asManyAs.put(
                frame,
                keptWhole(data.queryExecution().analyzed(), isClean, new HashMap<>())
                        .orElse(frame));
    }

    void countedByRun(String frame, long rows) {
        ofRun.put(group(frame), rows);
    }

    void countedAgain(String frame, long rows) {
        ofReplay.put(group(frame), rows);
    }

    /** False where a function gave other values the second time, though it told Spark that it wouldn't. */
    boolean replayAgrees() {
        return ofRun.entrySet().stream()
                .allMatch(run ->
                        ofReplay.getOrDefault(run.getKey(), run.getValue()).equals(run.getValue()));
    }

    Optional<Long> of(String frame) {
        return Optional.ofNullable(ofRun.get(group(frame)))
                .or(() -> Optional.ofNullable(ofReplay.get(group(frame))).filter(rows -> replayAgrees()));
    }

    private String group(String frame) {
        return asManyAs.getOrDefault(frame, frame);
    }

    private Optional<String> keptWhole(LogicalPlan node, boolean isClean, Map<Long, LogicalPlan> tables) {
        Optional<String> input = FrameMarks.frameAt(node).map(asManyAs::get);
        if (input.isPresent()) {
            return input;
        } else if (node instanceof CTERelationRef reference) {
            return Optional.ofNullable(tables.get(reference.cteId()))
                    .flatMap(table -> keptWhole(table, isClean, tables));
        } else if (!KEEP_EVERY_ROW.contains(node.nodeName()) && !(isClean && Plans.dropsOnlyFaults(node))) {
            return Optional.empty();
        }
        List<LogicalPlan> children = Trees.children(node);
        for (LogicalPlan child : children) {
            if (child instanceof CTERelationDef table) {
                tables.put(table.id(), table);
            }
        }
        return keptWhole(children.get(children.size() - 1), isClean, tables);
    }
}
