package io.github.gluesmith.run.differential;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Random steps as YAML, each with the rows that plain Java computes for it. */
final class RandomJob {

    private static final int MAX_ROW_COUNT = 400;
    private static final List<String> OPERATORS = List.of("=", "!=", "<", "<=", ">", ">=");
    private static final List<IntPredicate> OUTCOMES = List.of(
            sign -> sign == 0,
            sign -> sign != 0,
            sign -> sign < 0,
            sign -> sign <= 0,
            sign -> sign > 0,
            sign -> sign >= 0);

    /** Each row is an instance of its own, which maps column paths to values. */
    record Frame(String name, List<Map<String, Object>> rows, boolean isOrdered) {}

    private record Comparison(ModelColumn column, int operator, Object constant)
            implements Predicate<Map<String, Object>> {

        @Override
        public boolean test(Map<String, Object> row) {
            Object value = row.get(column.path());
            return value != null && OUTCOMES.get(operator).test(ModelColumn.compareValues(value, constant));
        }

        String toSql() {
            String literal = ModelColumn.toText(constant).replace("\n", "\\n");
            return "%s %s CAST('%s' AS %s)"
                    .formatted(column.path(), OPERATORS.get(operator), literal, column.sqlType());
        }
    }

    private final Random random;
    private final List<ModelColumn> columns;
    private final List<Frame> frames;
    private final List<String> steps = new ArrayList<>();

    RandomJob(Random random, List<ModelColumn> columns, List<Frame> sources) {
        this.random = random;
        this.columns = columns;
        this.frames = new ArrayList<>(sources);
    }

    List<String> getSteps() {
        return steps;
    }

    /** Later frames are likelier, which makes chains. Picking an earlier one again makes diamonds. */
    Frame pickFrame() {
        int size = frames.size();
        return frames.get(random.nextInt(4) == 0 ? random.nextInt(size) : size - 1 - random.nextInt(Math.min(2, size)));
    }

    void addRandomStep() {
        Frame input = pickFrame();
        switch (random.nextInt(8)) {
            case 0, 1 -> addSplit(input);
            case 2, 3 -> addDuplicateStep(input);
            case 4 -> addFilter(input);
            case 5 -> addMap(input);
            case 6 -> addUnion(input, pickFrame());
            default -> addJoin(input, pickFrame());
        }
    }

    private void addSplit(Frame input) {
        Comparison comparison = pickComparison();
        if (comparison.constant() instanceof Number number && !Double.isFinite(number.doubleValue())) {
            addSplit(input);
            return;
        }
        String step = addStep(
                "SplitRows",
                input.name(),
                "comparison_dict: {%s: {\"%s\": %s}}"
                        .formatted(
                                comparison.column().path(),
                                OPERATORS.get(comparison.operator()),
                                quote(ModelColumn.toText(comparison.constant()))));
        frames.add(new Frame(
                step + ".frame1", input.rows().stream().filter(comparison).toList(), input.isOrdered()));
        frames.add(new Frame(
                step + ".frame2",
                input.rows().stream().filter(comparison.negate()).toList(),
                input.isOrdered()));
    }

    private void addFilter(Frame input) {
        Comparison first = pickComparison();
        Comparison second = random.nextBoolean() ? first : pickComparison();
        String step = addStep("Filter", input.name(), "f: " + quote(first.toSql() + " OR " + second.toSql()));
        frames.add(
                new Frame(step, input.rows().stream().filter(first.or(second)).toList(), input.isOrdered()));
    }

    private void addMap(Frame input) {
        String step = addStep("Map", input.name(), "f: {d: -d, i: i % 3, s: \"concat(s, 'é')\"}");
        frames.add(new Frame(
                step,
                mapRows(input.rows(), row -> {
                    row.computeIfPresent("d", (path, value) -> -(Double) value);
                    row.computeIfPresent("i", (path, value) -> (Integer) value % 3);
                    row.computeIfPresent("s", (path, value) -> value + "é");
                    return row;
                }),
                input.isOrdered()));
    }

    private void addUnion(Frame first, Frame second) {
        List<Map<String, Object>> rows = mapRows(
                Stream.concat(first.rows().stream(), second.rows().stream()).toList(), row -> row);
        if (rows.size() <= MAX_ROW_COUNT) {
            String step = addStep("Union", "[" + first.name() + ", " + second.name() + "]", "");
            frames.add(new Frame(step, rows, first.isOrdered() && second.isOrdered()));
        }
    }

    private void addJoin(Frame left, Frame right) {
        String key = random.nextInt(3) == 0 ? "id" : pickColumn().path();
        String how = List.of("inner", "left", "semi", "anti").get(random.nextInt(4));
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Map<String, Object> row : left.rows()) {
            long matchCount = right.rows().stream()
                    .filter(other -> row.get(key) != null
                            && Objects.equals(ModelColumn.toKey(row.get(key)), ModelColumn.toKey(other.get(key))))
                    .count();
            long copyCount = switch (how) {
                case "inner" -> matchCount;
                case "left" -> Math.max(1, matchCount);
                case "semi" -> Math.min(1, matchCount);
                default -> matchCount == 0 ? 1 : 0;
            };
            rows.addAll(mapRows(Collections.nCopies((int) copyCount, row), copy -> copy));
        }
        if (rows.size() <= MAX_ROW_COUNT) {
            String joined = addStep(
                    "Join",
                    "[" + left.name() + ", " + right.name() + "]",
                    "keys1: [%1$s], keys2: [%1$s], how: %2$s, prefix: right_".formatted(key, how));
            frames.add(new Frame(
                    addStep(
                            "SelectFields",
                            joined,
                            "paths: " + columns.stream().map(ModelColumn::path).toList()),
                    rows,
                    false));
        }
    }

    private void addDuplicateStep(Frame input) {
        // Rows with no order are told apart by id, unless different ones share an id.
        long idCount =
                input.rows().stream().map(row -> row.get("id")).distinct().count();
        if (!input.isOrdered() && idCount != input.rows().stream().distinct().count()) {
            return;
        }
        boolean hasOrderBy = !input.isOrdered() || random.nextInt(3) == 0;
        int kind = random.nextInt(3);
        List<ModelColumn> key = kind == 0 ? columns : List.of(pickColumn());
        Set<Map<String, Object>> firstRows = findFirstRows(input, key, hasOrderBy);
        String arguments = (hasOrderBy ? "order_by: [id desc], " : "")
                + (kind == 0 ? "" : "source_column: " + key.get(0).path() + ", ");
        if (kind == 1) {
            String step = addStep("RemoveDuplicates", input.name(), arguments);
            frames.add(new Frame(
                    step, input.rows().stream().filter(firstRows::contains).toList(), input.isOrdered()));
            return;
        }
        String flagged = addStep(
                kind == 0 ? "FlagDuplicateRows" : "FlagDuplicatesInColumn",
                input.name(),
                arguments + "target_column: flag");
        String tagged = addStep("Map", flagged, "f: {tag: \"concat(tag, flag)\"}");
        List<Map<String, Object>> rows = input.rows().stream()
                .<Map<String, Object>>map(row -> {
                    Map<String, Object> copy = new HashMap<>(row);
                    copy.put("tag", row.get("tag") + (firstRows.contains(row) ? "False" : "True"));
                    return copy;
                })
                .toList();
        frames.add(new Frame(addStep("DropFields", tagged, "paths: [flag]"), rows, input.isOrdered()));
    }

    private static Set<Map<String, Object>> findFirstRows(Frame input, List<ModelColumn> key, boolean hasOrderBy) {
        Comparator<Map<String, Object>> byIdDescending = Comparator.comparingLong(row -> -(Long) row.get("id"));
        Function<Map<String, Object>, List<Object>> toKey = row -> key.stream()
                .map(column -> ModelColumn.toKey(row.get(column.path())))
                .toList();
        Set<List<Object>> seenKeys = new HashSet<>();
        Set<Map<String, Object>> firstRows = Collections.newSetFromMap(new IdentityHashMap<>());
        (hasOrderBy ? input.rows().stream().sorted(byIdDescending) : input.rows().stream())
                .filter(row -> seenKeys.add(toKey.apply(row)))
                .forEach(firstRows::add);
        return firstRows;
    }

    private static List<Map<String, Object>> mapRows(
            List<Map<String, Object>> rows, UnaryOperator<Map<String, Object>> change) {
        return rows.stream().map(row -> change.apply(new HashMap<>(row))).toList();
    }

    private String addStep(String transform, String input, String arguments) {
        String name = "step" + steps.size();
        steps.add("  %s: {transform: %s, input: %s, %s}".formatted(name, transform, input, arguments));
        return name;
    }

    /** Neither id nor tag. Doubles and text are likelier, as files order them otherwise than SQL does. */
    private ModelColumn pickColumn() {
        return random.nextInt(3) == 0
                ? List.of(ModelColumn.DOUBLE, ModelColumn.TEXT).get(random.nextInt(2))
                : columns.get(2 + random.nextInt(columns.size() - 2));
    }

    private Comparison pickComparison() {
        ModelColumn column = pickColumn();
        return new Comparison(column, random.nextInt(OPERATORS.size()), column.pickValue(random));
    }

    private static String quote(String text) {
        return TextNode.valueOf(text).toString();
    }
}
