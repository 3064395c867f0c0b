package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.Columns;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The allow-list of lines that may be skipped above a header. For any others, {@code skipLines} must decide. */
final class TitleLines {

    private TitleLines() {}

    /** Whether the lines above a header that has all of {@code declaredKeys} are certainly a title. */
    static boolean isTitleOfDeclaredHeader(TableGuess table, Set<String> declaredKeys) {
        List<CsvRow> lines = table.above();
        // A declared name with lines below it may be the header of another table, as in concatenated files.
        return excludesRecords(table)
                && lines.stream()
                        .limit(Math.max(0, lines.size() - 1))
                        .allMatch(line -> Collections.disjoint(Columns.keys(line.stripped()), declaredKeys));
    }

    /** Whether the lines above a header that no schema confirms are certainly a title, and not a table above a footer. */
    static boolean isTitleOfInferredHeader(TableGuess table) {
        List<CsvRow> lines = table.above();
        CsvRow header = table.first();
        long multiValueLineCount =
                lines.stream().filter(line -> line.countValues() > 1).count();
        return excludesRecords(table)
                && header.span() > 1
                && !header.hasNumber()
                && (table.followsEmptyRow() || table.hasNumericColumn())
                && multiValueLineCount <= 1
                && lines.size() <= table.body().size();
    }

    private static boolean excludesRecords(TableGuess table) {
        return table.above().stream().noneMatch(line -> canBeRecord(line, table));
    }

    private static boolean canBeRecord(CsvRow line, TableGuess table) {
        int width = table.first().span();
        if (line.isNumber(0) || line.text().contains("\n")) {
            return true;
        }
        if (line.cells().length < width) {
            return false;
        }
        // A spreadsheet pads a title in the first cell to the table's width, so the width alone does not decide.
        boolean isSetOff =
                table.followsEmptyRow() && (width > 1 || table.above().size() == 1);
        return line.span() > 1 || !(isSetOff || table.isNumericColumn(0));
    }
}
