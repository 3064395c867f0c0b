package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.text.Lines;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The first lines of a CSV file that may belong to its table, to be read in several dialects. */
final class CsvSample {
    private static final String SEPARATORS = ",;\t|";
    private static final int LINES = 40;
    private static final int MOST_LINES = 25 * LINES;
    private static final int CHARACTERS = 1 << 20;
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?\\R");

    private final Split split;
    private final String text;
    private final String separators;
    private final long beforeTable;
    private long skipped;
    private long skippedCharacters;

    CsvSample(Reader file, Split split, Arguments options) throws IOException {
        long skipLines = options.find(CsvOptions.SKIP_LINES).orElse(0L);
        String taken = take(
                new Lines(file, split), skipLines, CsvOptions.dialect(options).quote());
        Matcher hint = EXCEL_HINT.matcher(taken);
        boolean hasHint = hint.lookingAt();
        this.split = split;
        this.text = hasHint ? taken.substring(hint.end()) : taken;
        this.separators = hasHint ? hint.group(1) : SEPARATORS;
        this.beforeTable = hasHint ? ++skipped : skipLines;
    }

    boolean isBlank() {
        return text.isBlank();
    }

    boolean has(char separator) {
        return text.indexOf(separator) >= 0;
    }

    /** The one that Excel's hint names, or else the usual ones. */
    String separators() {
        return separators;
    }

    /** The lines that {@code skipLines} and Excel's hint take up. */
    long linesBeforeTable() {
        return beforeTable;
    }

    /** The lines of the file above this sample. */
    long linesSkipped() {
        return skipped;
    }

    /** About how many characters the file has up to the end of {@code row}. */
    long charactersThrough(CsvRow row) {
        return skippedCharacters + text.indexOf(row.text()) + row.text().length();
    }

    /** The rows, as far as they can be told apart. */
    List<CsvRow> rows(Dialect dialect) throws IOException {
        List<CsvRow> rows = new ArrayList<>();
        CsvRows reader = reader(dialect);
        try {
            for (CsvRow row = reader.next(); row != null; row = reader.next()) {
                rows.add(row);
            }
        } catch (ProblemException e) {
            return rows; // The dialect is wrong, or the sample ends within a record, or the scan will say so.
        }
        return rows;
    }

    /** Throws the reason if not even the first row can be read. */
    void requireFirstRow(Dialect dialect) throws IOException {
        reader(dialect).next();
    }

    private CsvRows reader(Dialect dialect) {
        return new CsvRows(new Lines(new StringReader(text), split, skipped), dialect);
    }

    /** Whole lines from the first with something in it, and more than usual where a quote is still open. */
    private String take(Lines lines, long skipLines, @Nullable Character quote) throws IOException {
        StringBuilder taken = new StringBuilder();
        int count = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (lines.number() <= skipLines || (taken.isEmpty() && isFiller(line))) {
                skipped++;
                skippedCharacters += line.length() + 2;
                continue;
            }
            taken.append(line).append(lines.ending());
            if (++count >= LINES && (taken.length() > CHARACTERS || count >= MOST_LINES || quotesPair(taken, quote))) {
                break;
            }
        }
        return taken.toString();
    }

    private static boolean isFiller(String line) {
        return line.chars().allMatch(c -> c == ' ' || SEPARATORS.indexOf(c) >= 0);
    }

    private static boolean quotesPair(CharSequence text, @Nullable Character quote) {
        return quote == null || text.chars().filter(c -> c == quote).count() % 2 == 0;
    }
}
