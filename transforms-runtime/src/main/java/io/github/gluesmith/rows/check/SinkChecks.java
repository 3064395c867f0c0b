package io.github.gluesmith.rows.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.DataValues;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A sink's checks, fitted to its columns.
 *
 * <p>Each row that a check suspects gives a line of {@link Evidence}, and the checks are judged by those lines alone. So
 * a write can {@link #watch} its rows go by, and no source is read again. Rows that are not being written are passed
 * to {@link #evaluate}.
 */
public final class SinkChecks {

    /** How much of the data a finding shows. */
    public enum Detail {
        /** Only the values that a check names, and never all of a row's. {@link DataValues} may redact these too. */
        VALUES,
        /** Also some offending rows, whole. */
        ROWS
    }

    /**
     * Rows with the evidence against each.
     *
     * @param lines one for each check, which is null where the row is no suspect
     */
    private record Probed(Rows rows, List<Column> lines, List<Boolean> showsValues) {}

    private final String sink;
    private final String frame;
    private final List<Check> checks;
    private final Map<String, Object> parameters;
    private final Detail detail;
    private final Probed probed;

    /**
     * Checks the columns, types and SQL of {@code checks}, and reads no row.
     *
     * @param frame the name of the rows, for messages
     * @param parameters are bound in SQL as {@code :name}
     */
    public SinkChecks(
            String sink,
            List<Check> checks,
            Dataset<Row> rows,
            String frame,
            Map<String, Object> parameters,
            Detail detail) {
        this.sink = sink;
        this.frame = frame;
        this.checks = List.copyOf(checks);
        this.parameters = parameters;
        this.detail = detail;
        this.probed = probe(rows);
    }

    /** The checks that the rows fail. This reads the rows, once and then again for each finding, and writes nothing. */
    public List<Finding> evaluate() {
        if (checks.isEmpty()) {
            return List.of();
        }
        // One more line for every row counts them in the same query.
        int everyRow = checks.size();
        Column[] lines = Stream.concat(
                        probed.lines().stream(), Stream.of(Evidence.line(everyRow, List.of(), List.of())))
                .toArray(Column[]::new);
        Evidence evidence = evidence(Optional.of(probed.rows().data().select(explode(array(lines)))));
        return judge(evidence, evidence.offenders(everyRow));
    }

    /**
     * The same rows, perhaps moved about, with a filter that hands on their evidence as they are read.
     *
     * @param keep makes a condition that is always true from a text of lines, which is empty for most rows
     */
    public Dataset<Row> watch(Dataset<Row> rows, UnaryOperator<Column> keep) {
        if (checks.stream().allMatch(check -> check.rule() instanceof MinRows)) {
            return rows;
        }
        Probed watched = probe(rows);
        Column lines = concat_ws("\n", watched.lines().toArray(Column[]::new));
        return watched.rows().change(data -> data.filter(keep.apply(lines))).visible();
    }

    /** The checks that fail, given the lines that {@link #watch} handed on, if any, and the number of rows. */
    public List<Finding> judge(Optional<Dataset<Row>> lines, long rows) {
        return judge(evidence(lines), rows);
    }

    private Evidence evidence(Optional<Dataset<Row>> lines) {
        Set<Integer> inPairs = IntStream.range(0, checks.size())
                .filter(i -> checks.get(i).rule().offendsOnlyInPairs())
                .boxed()
                .collect(toSet());
        return new Evidence(lines, inPairs, detail);
    }

    private List<Finding> judge(Evidence evidence, long rows) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < checks.size(); i++) {
            Check check = checks.get(i);
            OptionalLong count = check.rule().failure(evidence.offenders(i), rows);
            if (count.isPresent()) {
                findings.add(finding(
                        check,
                        count.getAsLong(),
                        rows,
                        evidence.examples(i, probed.showsValues().get(i))));
            }
        }
        return findings;
    }

    private Finding finding(Check check, long count, long rows, Evidence.Examples examples) {
        Rule rule = check.rule();
        String message = "Sink '" + sink + "' fails the check " + Hints.quote(rule.title()) + ": "
                + rule.complaint(count, rows)
                + (examples.values().isEmpty() ? "" : ", such as " + String.join(", ", examples.values()))
                + (check.severity() == Problem.Severity.ERROR
                        ? ". No sink was changed. Mend the data, or give the check 'severity: warning'."
                        : ". This check only warns.")
                + (DataValues.areRedacted() && !(rule instanceof MinRows || rule instanceof NotNull)
                        ? " " + DataValues.HINT
                        : "")
                + examples.rows().stream().map(row -> "\n    " + row).collect(joining());
        return new Finding(sink, rule.title(), count, new Problem(rule.position(), check.severity(), message));
    }

    private Probed probe(Dataset<Row> data) {
        Problems problems = new Problems();
        Rows rows = new Rows(data, Rows.Order.NONE);
        List<ColumnPath.Field> whole = Arrays.stream(data.schema().fields())
                .map(field -> new ColumnPath.Field(List.of(field.name()), field.dataType()))
                .toList();
        List<Column> lines = new ArrayList<>();
        List<Boolean> showsValues = new ArrayList<>();
        for (Check check : checks) {
            int number = lines.size();
            Rule.Subject subject = new Rule.Subject(rows, frame, parameters, Rows.HIDDEN + "check" + number);
            Optional<Rule.Probe> probe = problems.attempt(() -> check.rule().probe(subject));
            if (probe.isPresent()) {
                List<ColumnPath.Field> values = probe.get().values();
                rows = probe.get().rows();
                lines.add(when(
                        not(coalesce(probe.get().isCleared(), lit(check.ignoresNulls()))),
                        Evidence.line(number, values, detail == Detail.ROWS ? whole : List.of())));
                boolean isWholeRow = whole.size() > 1 && values.containsAll(whole);
                showsValues.add(
                        !values.isEmpty() && !DataValues.areRedacted() && (detail == Detail.ROWS || !isWholeRow));
            }
        }
        problems.throwIfErrors();
        return new Probed(rows, lines, showsValues);
    }
}
