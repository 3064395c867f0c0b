package io.github.gluesmith.io.csv;

import io.github.gluesmith.rows.values.TextValues;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record, cut into cells. An empty cell is null unless it is in quotes.
 *
 * @param line where it starts
 * @param fault why the cells can't be trusted, if they can't
 */
@SuppressWarnings("ArrayRecordComponent") // One is made for each record, and none is compared.
record CsvRow(
        long line,
        String text,
        @Nullable String[] cells,
        @Nullable String fault) {

    /** The number of cells up to the last one with a value. */
    int span() {
        int span = cells.length;
        while (span > 0 && cells[span - 1] == null) {
            span--;
        }
        return span;
    }

    /** Whether this is a blank line or bare separators. */
    boolean isEmpty() {
        return span() == 0 || text.isBlank();
    }

    long countValues() {
        return stripped().stream().filter(cell -> !cell.isEmpty()).count();
    }

    boolean hasNumber() {
        return stripped().stream().anyMatch(CsvRow::isNumber);
    }

    boolean isNumber(int index) {
        String cell = index < cells.length ? cells[index] : null;
        return cell != null && isNumber(TextValues.strip(cell));
    }

    static boolean isNumber(String cell) {
        return cell.chars().anyMatch(Character::isDigit)
                && cell.chars().allMatch(c -> Character.isDigit(c) || "+-., ".indexOf(c) >= 0);
    }

    /** The cells without padding, and with "" for null. */
    List<String> stripped() {
        return Arrays.stream(cells)
                .map(cell -> cell == null ? "" : TextValues.strip(cell))
                .toList();
    }
}
