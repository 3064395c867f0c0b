package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.rows.spark.FrameMarks;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.spark.TreeNodes;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.Frames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import scala.runtime.BoxedUnit;

/** Refuses a step whose plan matches the rows of two incremental sources, which may arrive in different runs. */
final class PartialJoinValidator {
    private final IncrementalRules rules;
    private final StepCall step;
    private final Map<Long, Set<String>> framesByCteId = new HashMap<>();

    private PartialJoinValidator(IncrementalRules rules, StepCall step) {
        this.rules = rules;
        this.step = step;
    }

    static void validateStep(Job job, StepCall step, Frames result) {
        IncrementalRules rules = new IncrementalRules(job);
        if (step.allowsPartialJoin() || rules.behind(step.name()).size() < 2) {
            return;
        }
        List<DynamicFrame> frames =
                result instanceof DynamicFrameCollection many ? many.values() : List.of((DynamicFrame) result);
        PartialJoinValidator validator = new PartialJoinValidator(rules, step);
        frames.forEach(frame ->
                validator.collectFrames(frame.rows().data().queryExecution().analyzed()));
    }

    /** The step's inputs that {@code node} reads. Any node but a union matches the rows of its children and subqueries. */
    private Set<String> collectFrames(LogicalPlan node) {
        Optional<String> input = FrameMarks.findFrameWithSameRows(node);
        if (input.isPresent()) {
            return Set.of(input.get());
        } else if (node instanceof CTERelationRef reference) {
            return framesByCteId.getOrDefault(reference.cteId(), Set.of());
        }
        List<LogicalPlan> branches = new ArrayList<>(TreeNodes.getChildren(node));
        Plans.expressions(node)
                .forEach(expression -> expression.foreach(part -> {
                    if (part instanceof SubqueryExpression subquery) {
                        branches.add((LogicalPlan) subquery.plan());
                    }
                    return BoxedUnit.UNIT;
                }));
        Set<String> frames = new LinkedHashSet<>();
        for (LogicalPlan branch : branches) {
            Set<String> added = collectFrames(branch);
            if (node instanceof WithCTE) {
                // The definitions come first, and the query last.
                frames.clear();
            } else if (!(node instanceof Union)) {
                frames.forEach(left -> added.forEach(right -> validatePair(left, right)));
            }
            frames.addAll(added);
        }
        if (node instanceof CTERelationDef definition) {
            framesByCteId.put(definition.id(), frames);
        }
        return Collections.unmodifiableSet(frames);
    }

    private void validatePair(String left, String right) {
        List<String> sources = Stream.concat(getSources(left).stream(), getSources(right).stream())
                .distinct()
                .toList();
        if (!left.equals(right)
                && !getSources(left).isEmpty()
                && !getSources(right).isEmpty()
                && sources.size() > 1) {
            throw new ProblemException(
                    step.position(),
                    "Step '" + step.name() + "' joins '" + left + "' with '" + right
                            + "', which have only the new rows of the incremental sources " + Hints.list(sources)
                            + ". Rows that arrive in different runs would never match. Remove 'incremental' from the "
                            + "source of one side or, if matching rows always arrive together, give the step "
                            + "'allow_partial_join: true'.");
        }
    }

    private List<String> getSources(String frame) {
        return rules.behind(frame.split("\\.", 2)[0]).stream()
                .map(Job.Source::name)
                .toList();
    }
}
