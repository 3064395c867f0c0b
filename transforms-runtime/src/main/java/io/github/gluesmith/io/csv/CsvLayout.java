package io.github.gluesmith.io.csv;

import io.github.gluesmith.io.text.Layout;
import io.github.gluesmith.io.text.Lines;
import io.github.gluesmith.io.text.Split;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.rows.values.Spellings;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the table is in one CSV file, and how its cells become values.
 *
 * @param linesAbove the lines before the first record
 * @param titleLines those of them that are not the header
 * @param header the header's text, unless a record may have the same
 * @param names the name of each cell of a record, or "" for one that must be empty
 * @param nullValue the text that stands for null, beside an empty cell
 */
record CsvLayout(
        Dialect dialect,
        long linesAbove,
        long titleLines,
        @Nullable String header,
        List<String> names,
        boolean isSplittable,
        boolean keepsEmptyRows,
        @Nullable String nullValue,
        Spellings spellings)
        implements Layout {

    List<String> columns() {
        return names.stream().filter(name -> !name.isEmpty()).toList();
    }

    /** Whether {@code record} is the header again, as in files that were joined. It may bring its byte-order mark. */
    boolean repeatsHeader(String record) {
        return (record.startsWith("\uFEFF") ? record.substring(1) : record).equals(header);
    }

    @Override
    public Records records(Reader text, Split split, Wanted wanted) throws IOException {
        Lines lines = new Lines(text, split);
        if (split.start() == 0) {
            for (long i = 0; i < linesAbove; i++) {
                lines.next();
            }
        }
        return new CsvRecords(this, new CsvRows(lines, dialect), split, wanted);
    }
}
