package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.Columns;
import io.github.gluesmith.rows.csv.Dialect;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One reading of the start of a CSV file: with this dialect, the table starts at this row.
 *
 * @param above the rows above the first, without the empty ones
 * @param body the rows below the first, without the empty ones
 * @param followsEmptyRow whether an empty row is directly above the first
 */
record TableGuess(Dialect dialect, List<CsvRow> above, CsvRow first, List<CsvRow> body, boolean followsEmptyRow) {

    /** The table that starts at the first row with a value. */
    static Optional<TableGuess> atTop(Dialect dialect, List<CsvRow> rows) {
        return where(dialect, rows, row -> true);
    }

    /** The table whose header has every one of {@code keys}. One name among other cells could well be a value. */
    static Optional<TableGuess> withColumns(Dialect dialect, List<CsvRow> rows, Set<String> keys) {
        return where(
                dialect,
                rows,
                row -> (keys.size() > 1
                                || row.span() == 1
                                || row.line() == rows.get(0).line())
                        && Columns.keys(row.stripped()).containsAll(keys));
    }

    /** The first table that could start below other lines. {@link TitleLines} decides whether those may be skipped. */
    static Optional<TableGuess> belowTitle(Dialect dialect, List<CsvRow> rows) {
        return IntStream.range(1, rows.size())
                .filter(i -> !rows.get(i).isEmpty() && !rows.get(i).isNumber(0))
                .mapToObj(i -> startAt(dialect, rows, i))
                .filter(TableGuess::canHaveTitle)
                .findFirst();
    }

    private boolean canHaveTitle() {
        if (above.isEmpty() || body.isEmpty()) {
            return false;
        }
        boolean isWider = above.stream().allMatch(row -> row.span() < first.span());
        boolean startsTable = isWider
                ? followsEmptyRow || above.stream().allMatch(row -> row.countValues() == 1)
                : followsEmptyRow && first.countValues() == first.span() && !first.hasNumber() && hasNumericColumn();
        return startsTable && fit() > 0.5;
    }

    /** The share of the rows that are as wide as the first. */
    double fit() {
        return Stream.concat(Stream.of(first), body.stream())
                        .filter(row -> row.fault() == null && row.cells().length >= first.span())
                        .filter(row -> row.span() <= first.cells().length)
                        .count()
                / (body.size() + 1.0);
    }

    boolean hasValues(int cell) {
        return body.stream()
                .anyMatch(row ->
                        cell < row.cells().length && !row.stripped().get(cell).isEmpty());
    }

    /** Whether the records end with a separator that the header lacks. */
    boolean hasTrailingSeparator() {
        int width = first.cells().length;
        return !body.isEmpty() && body.stream().allMatch(row -> row.cells().length == width + 1 && row.span() <= width);
    }

    /** Whether the header is typed as {@code id, name, city}, so that the spaces are not part of the values either. */
    boolean isSpacedOut() {
        return first.span() > 1
                && Arrays.stream(first.cells(), 1, first.span()).allMatch(cell -> cell != null && cell.startsWith(" "))
                && first.text().contains(dialect.separator() + " ");
    }

    boolean hasNumericColumn() {
        return IntStream.range(0, first.span()).anyMatch(this::isNumericColumn);
    }

    boolean isNumericColumn(int index) {
        return !body.isEmpty() && body.stream().allMatch(row -> row.isNumber(index));
    }

    private static Optional<TableGuess> where(Dialect dialect, List<CsvRow> rows, Predicate<CsvRow> starts) {
        return IntStream.range(0, rows.size())
                .filter(i -> !rows.get(i).isEmpty() && starts.test(rows.get(i)))
                .mapToObj(i -> startAt(dialect, rows, i))
                .findFirst();
    }

    private static TableGuess startAt(Dialect dialect, List<CsvRow> rows, int index) {
        return new TableGuess(
                dialect,
                removeEmptyRows(rows.subList(0, index)),
                rows.get(index),
                removeEmptyRows(rows.subList(index + 1, rows.size())),
                index > 0 && rows.get(index - 1).isEmpty());
    }

    private static List<CsvRow> removeEmptyRows(List<CsvRow> rows) {
        return rows.stream().filter(row -> !row.isEmpty()).toList();
    }
}
