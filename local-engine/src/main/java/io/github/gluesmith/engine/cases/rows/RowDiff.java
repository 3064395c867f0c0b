package io.github.gluesmith.engine.cases.rows;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.testfile.TestCase.Expectation;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Compares the rows that a job gave with those that a case expects. */
public final class RowDiff {

    private static final int MOST_SHOWN = 5;

    private final String name;
    private final List<Struct> expected;
    private final List<Struct> found;
    private final Likeness likeness;
    private final Set<String> columns = new LinkedHashSet<>();

    private RowDiff(Expectation expectation, StructType schema, List<Row> rows) {
        WrittenValues written = new WrittenValues(expectation.name().text());
        Problems problems = new Problems();
        this.name = expectation.name().summary();
        this.expected = expectation.rows().stream()
                .flatMap(row -> problems.attempt(() -> written.row(row, schema)).stream())
                .toList();
        problems.throwIfErrors();
        this.found =
                rows.stream().map(row -> SparkValues.fromSpark(row, schema)).toList();
        this.likeness = new Likeness(expectation.tolerance());
        expected.forEach(row -> columns.addAll(row.fields().keySet()));
        if (columns.isEmpty()) {
            columns.addAll(List.of(schema.fieldNames()));
        }
    }

    /**
     * A sentence and a few lines on how {@code rows} differ from the expected, if they do.
     *
     * @throws ProblemException if the expectation has a column or value that {@code schema} doesn't
     */
    public static Optional<String> between(Expectation expectation, StructType schema, List<Row> rows) {
        RowDiff diff = new RowDiff(expectation, schema, rows);
        return diff.inRows().or(() -> expectation.ordered() ? diff.inOrder() : Optional.empty());
    }

    private Optional<String> inRows() {
        Pairing pairing = new Pairing(expected, found, likeness);
        List<Struct> unexpected = pairing.unexpected();
        if (pairing.missing().isEmpty() && unexpected.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                        Locale.ROOT,
                        "%s has other rows than expected (%,d expected, %,d found, %,d alike).",
                        name,
                        expected.size(),
                        found.size(),
                        found.size() - unexpected.size())
                + lines("- missing   ", pairing.missing())
                + lines("+ unexpected", unexpected));
    }

    private Optional<String> inOrder() {
        return IntStream.range(0, expected.size())
                .filter(i -> !likeness.holds(expected.get(i), found.get(i)))
                .mapToObj(i -> name + " has the expected rows in another order, from row " + (i + 1) + "."
                        + lines("- expected", List.of(expected.get(i)))
                        + lines("+ found   ", List.of(found.get(i))))
                .findFirst();
    }

    private String lines(String label, List<Struct> rows) {
        String start = "\n  " + label + " ";
        return rows.stream()
                        .limit(MOST_SHOWN)
                        .map(row -> start + RowText.of(row, columns))
                        .collect(joining())
                + (rows.size() > MOST_SHOWN
                        ? String.format(Locale.ROOT, "%sand %,d more", start, rows.size() - MOST_SHOWN)
                        : "");
    }
}
