package io.github.gluesmith.io.csv;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.github.gluesmith.io.text.Lines;
import io.github.gluesmith.io.text.TextFiles;
import io.github.gluesmith.rows.csv.CsvCells;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts lines into cells with univocity. It is given one record at a time: left to read a whole file, it lets a stray
 * quote swallow the rows after it without a word.
 */
final class CsvRows {

    private static final String REMEDY =
            " Mend the quotes, set 'escaper' if one is used, or set 'quoteChar: -1' if quotes are ordinary text.";

    private final Lines lines;
    private final Dialect dialect;
    private final CsvCells cutter;

    /** Makes only the cells that the caller wants, of a record that is {@link #width} cells wide. */
    private @Nullable CsvParser narrow;

    private int width;

    CsvRows(Lines lines, Dialect dialect) {
        this.lines = lines;
        this.dialect = dialect;
        cutter = new CsvCells(dialect);
    }

    /** Allows later rows of {@code width} cells to have null for any cell but the first and the {@code wanted} ones. */
    void narrowTo(IntStream wanted, int width) {
        CsvParserSettings settings = cutter.settings();
        settings.selectIndexes(
                IntStream.concat(IntStream.of(0), wanted).distinct().boxed().toArray(Integer[]::new));
        settings.setColumnReorderingEnabled(false);
        this.narrow = new CsvParser(settings);
        this.width = width;
    }

    /** Every cell of a row that {@link #next()} gave. */
    @Nullable
    String[] allCells(CsvRow row) {
        return cutter.of(row.text());
    }

    /** The next record, be it blank, or null after the last. */
    @Nullable
    CsvRow next() throws IOException {
        String line = lines.next();
        if (line == null) {
            return null;
        }
        try {
            CsvRow row = startingWith(line);
            // The parser allows one more cell, for the probe of CsvCells.
            if (row.cells().length > Names.MOST) {
                throw createCellLimitFailure();
            }
            return row;
        } catch (TextParsingException e) {
            throw createCellLimitFailure();
        }
    }

    private ProblemException createCellLimitFailure() {
        return lines.split().failure(lines.number(), "It has more than the limit of " + Names.MOST + " cells.");
    }

    private CsvRow startingWith(String line) throws IOException {
        long start = lines.number();
        if (!cutter.hasQuote(line)) {
            return new CsvRow(
                    start, line, narrow != null && isRegular(line) ? narrow.parseLine(line) : cutter.of(line), null);
        }
        @Nullable String[] cells = cutter.closed(line);
        if (cells != null) {
            return new CsvRow(
                    start, line, cells, cutter.isWellQuoted(line, cells) ? null : "A quote is out of place." + REMEDY);
        }
        if (!dialect.multiLine()) {
            String fault = "A quote is not closed on its line. If cells hold line breaks, set 'multiLine: true'.";
            return new CsvRow(start, line, new String[] {line}, fault);
        }
        String record = untilClosed(line, start);
        cells = cutter.closed(record);
        if (cells == null || !cutter.isWellQuoted(record, cells)) {
            throw unclosed(start);
        }
        return new CsvRow(start, record, cells, null);
    }

    /** Whether a line without quotes is as wide as it should be, and its first cell shows that it is not empty. */
    private boolean isRegular(String line) {
        char separator = dialect.separator();
        int cells = 1;
        for (int i = 0; i < line.length(); i++) {
            cells += line.charAt(i) == separator ? 1 : 0;
        }
        return cells == width && !line.isEmpty() && line.charAt(0) > ' ' && line.charAt(0) != separator;
    }

    private String untilClosed(String first, long start) throws IOException {
        StringBuilder record = new StringBuilder(first);
        while (true) {
            record.append(lines.ending());
            String line = lines.next();
            if (line == null || record.length() > TextFiles.LONGEST_RECORD) {
                throw unclosed(start);
            }
            record.append(line);
            if (cutter.closes(line)) {
                return record.toString();
            }
        }
    }

    private ProblemException unclosed(long start) {
        return lines.split().failure(start, "A quote opens there and is never properly closed." + REMEDY);
    }
}
