package io.github.gluesmith.engine.report;

import static java.util.Objects.requireNonNull;

import io.github.gluesmith.engine.report.ValueFlow.Part;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.FrameMarks;
import io.github.gluesmith.rows.spark.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Follows the columns of one step's analysed plan back to the columns of the frames that it reads. */
final class PlanLineage {

    /** A column of a frame, or a field in it. {@code path} starts with its place among those that the user sees. */
    record Link(String frame, List<Integer> path) {}

    /** The links that were found, and whether they are all. */
    record Found(Set<Link> links, boolean isComplete) {

        static final Found NOTHING = new Found(Set.of(), true);
        static final Found UNKNOWN = new Found(Set.of(), false);

        static Found all(Stream<Found> parts) {
            List<Found> each = parts.toList();
            Set<Link> links = new LinkedHashSet<>();
            each.forEach(part -> links.addAll(part.links));
            return new Found(links, each.stream().allMatch(Found::isComplete));
        }
    }

    private final LogicalPlan root;
    private final Map<String, LogicalPlan> inputs;

    /** The inputs' names by their marks, which differ where an earlier step passed its rows on untouched. */
    private final Map<String, String> marked = new HashMap<>();

    private final Map<Long, LogicalPlan> tables = new HashMap<>();
    private final IdentityHashMap<LogicalPlan, Operator> operators = new IdentityHashMap<>();

    /** {@code inputs} has the plan of each frame that {@code root} may read, by its name. */
    PlanLineage(LogicalPlan root, Map<String, LogicalPlan> inputs) {
        this.root = root;
        this.inputs = inputs;
        inputs.forEach((name, plan) -> FrameMarks.frameAt(plan).ifPresent(mark -> marked.put(mark, name)));
    }

    Found of(List<Integer> path) {
        Operator result = operator(root);
        return result.column(Nesting.join(result.visible.get(path.get(0)), Nesting.rest(path)));
    }

    private Operator operator(LogicalPlan node) {
        return operators.computeIfAbsent(node, Operator::new);
    }

    /** One node of the plan, indexed so that a wide table costs no more for each column than a narrow one. */
    private final class Operator {

        private final LogicalPlan node;
        private final List<Attribute> output;
        private final List<LogicalPlan> children;
        private final List<Integer> visible = new ArrayList<>();
        private final Map<ExprId, Integer> places = new HashMap<>();
        private final Map<ExprId, Expression> computed = new HashMap<>();
        private final Map<List<Integer>, Found> known = new HashMap<>();

        Operator(LogicalPlan node) {
            this.node = node;
            this.output = Trees.output(node);
            this.children = Trees.children(node);
            for (int place = 0; place < output.size(); place++) {
                places.putIfAbsent(output.get(place).exprId(), place);
                if (!output.get(place).name().startsWith(Rows.HIDDEN)) {
                    visible.add(place);
                }
            }
            Plans.expressions(node)
                    .filter(Alias.class::isInstance)
                    .forEach(alias -> computed.put(((Alias) alias).exprId(), alias));
            for (LogicalPlan child : children) {
                if (child instanceof CTERelationDef table) {
                    tables.put(table.id(), table);
                }
            }
        }

        Found column(List<Integer> path) {
            Found found = known.get(path);
            if (found == null) {
                // A recursive query comes back here.
                known.put(path, Found.UNKNOWN);
                found = trace(path);
                known.put(path, found);
            }
            return found;
        }

        private Found trace(List<Integer> path) {
            Optional<String> frame = FrameMarks.frameAt(node).map(marked::get);
            if (frame.isPresent()) {
                return link(frame.get(), path);
            }
            Attribute column = output.get(path.get(0));
            List<Integer> inner = Nesting.rest(path);
            return switch (node.nodeName()) {
                case "Union", "Intersect" ->
                    Found.all(children.stream().map(child -> operator(child).column(path)));
                case "CTERelationRef" -> {
                    LogicalPlan table = tables.get(((CTERelationRef) node).cteId());
                    yield table == null ? Found.UNKNOWN : operator(table).column(path);
                }
                case "Expand" ->
                    Found.all(Trees.list(node.productElement(0), Object.class).stream()
                            .map(row -> Trees.list(row, Expression.class).get(path.get(0)))
                            .map(cell -> value(new Part(cell, inner))));
                case "Range" -> Found.NOTHING;
                case "SerializeFromObject" -> Found.UNKNOWN;
                case "LogicalRDD" -> stored(column, inner);
                default ->
                    own(column).map(made -> value(new Part(made, inner))).orElseGet(() -> fromChildren(column, inner));
            };
        }

        private Optional<Expression> own(Attribute column) {
            if (node instanceof Generate generate
                    && !operator(generate.child()).places.containsKey(column.exprId())) {
                return Optional.of((Expression) generate.generator());
            }
            return Optional.ofNullable(computed.get(column.exprId()));
        }

        private Found value(Part part) {
            if (part.of() instanceof Attribute column) {
                return fromChildren(column, part.path());
            } else if (part.of() instanceof OuterReference) {
                return Found.UNKNOWN;
            }
            Stream<Found> arguments = ValueFlow.argumentsOf(part).stream().map(this::value);
            if (part.of() instanceof SubqueryExpression query && !(query instanceof Exists)) {
                Operator result = operator(query.plan());
                arguments = Stream.concat(
                        arguments,
                        IntStream.range(0, result.output.size()).mapToObj(place -> result.column(List.of(place))));
            }
            return Found.all(arguments);
        }

        /** The last child comes first, as a WITH clause has its query after its tables. */
        private Found fromChildren(Attribute column, List<Integer> inner) {
            for (int i = children.size() - 1; i >= 0; i--) {
                Operator child = operator(children.get(i));
                Integer place = child.places.get(column.exprId());
                if (place != null) {
                    return child.column(Nesting.join(place, inner));
                }
            }
            return Found.UNKNOWN;
        }

        /** A checkpoint has no plan, but its columns keep their identities. */
        private Found stored(Attribute column, List<Integer> inner) {
            for (Map.Entry<String, LogicalPlan> input : inputs.entrySet()) {
                Integer place = operator(input.getValue()).places.get(column.exprId());
                if (place != null) {
                    return link(input.getKey(), Nesting.join(place, inner));
                }
            }
            return column.name().startsWith(Rows.HIDDEN) ? Found.NOTHING : Found.UNKNOWN;
        }

        private Found link(String frame, List<Integer> path) {
            int place = Collections.binarySearch(operator(requireNonNull(inputs.get(frame))).visible, path.get(0));
            return place < 0
                    ? Found.NOTHING
                    : new Found(Set.of(new Link(frame, Nesting.join(place, Nesting.rest(path)))), true);
        }
    }
}
