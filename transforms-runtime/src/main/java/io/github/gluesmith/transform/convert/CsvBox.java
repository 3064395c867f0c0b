package io.github.gluesmith.transform.convert;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.univocity.parsers.common.TextParsingException;
import io.github.gluesmith.rows.csv.CsvCells;
import io.github.gluesmith.rows.csv.Dialect;
import io.github.gluesmith.rows.json.Mismatch;
import io.github.gluesmith.rows.schema.Names;
import io.github.gluesmith.rows.values.TextValues;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One CSV record, as an object of strings. */
final class CsvBox implements Box {

    private static final long serialVersionUID = 1L;

    private final Dialect dialect;
    private final boolean withHeader;
    private final boolean skipFirst;
    private final List<String> declared;
    private transient @Nullable CsvCells cutter;

    /** Takes the names of the cells where there is no header, or none to have them numbered. */
    CsvBox(Dialect dialect, boolean withHeader, boolean skipFirst, List<String> declared) {
        this.dialect = dialect;
        this.withHeader = withHeader;
        this.skipFirst = skipFirst;
        this.declared = List.copyOf(declared);
    }

    @Override
    public JsonParser open(String text) throws IOException, Mismatch {
        int before = (withHeader ? 1 : 0) + (skipFirst ? 1 : 0);
        String[] lines = before == 0 ? new String[] {text} : text.split("\r?\n", before + 1);
        if (lines.length <= before) {
            throw new Mismatch("There is no record after the first " + (before == 1 ? "line." : "two lines."));
        }
        List<String> names = withHeader ? header(lines[0]) : declared;
        @Nullable String[] cells = cells(lines[before]);
        if (!names.isEmpty() && cells.length != names.size()) {
            throw new Mismatch("It has " + cells.length + " cells for " + names.size() + " fields.");
        }
        try (TokenBuffer object = new TokenBuffer(null, false)) {
            object.writeStartObject();
            for (int i = 0; i < cells.length; i++) {
                object.writeStringField(names.isEmpty() || names.get(i).isEmpty() ? "col" + i : names.get(i), cells[i]);
            }
            object.writeEndObject();
            return object.asParser();
        }
    }

    private List<String> header(String line) throws Mismatch {
        return Arrays.stream(cells(line))
                .map(name -> name == null ? "" : TextValues.strip(name))
                .toList();
    }

    private @Nullable String[] cells(String text) throws Mismatch {
        if (cutter == null) {
            cutter = new CsvCells(dialect);
        }
        String record = text.substring(0, text.length() - (text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0));
        try {
            @Nullable String[] cells = cutter.closed(record);
            if (cells == null
                    || !cutter.isWellQuoted(record, cells)
                    || (record.contains("\n") && lineBreaks(record) != lineBreaks(Arrays.toString(cells)))) {
                throw refusal("It is not one CSV record: a quote is out of place, or it has more lines.");
            }
            return cells;
        } catch (TextParsingException e) {
            throw refusal("It has more than the limit of " + Names.MOST + " cells.");
        }
    }

    /** Univocity would put what it left unread of this text before the next. */
    private Mismatch refusal(String reason) {
        cutter = null;
        return new Mismatch(reason);
    }

    private static long lineBreaks(String text) {
        return text.chars().filter(c -> c == '\n').count();
    }
}
