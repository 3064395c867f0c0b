package io.github.gluesmith.rows.csv;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.github.gluesmith.rows.schema.Names;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts one record into cells with univocity, which throws {@link TextParsingException} if there are too many. */
public final class CsvCells {

    /** A cell put after a line. It comes back as a cell of its own unless the line ends within quotes. */
    private static final String PROBE = "x";

    /** Stands for no quote, as univocity must have one. It is not a character of any text. */
    private static final char NONE = '\uFFFE';

    private final Dialect dialect;
    private final char quote;
    private final String probe;
    private final CsvParser parser;
    private @Nullable Pattern wellQuoted;

    public CsvCells(Dialect dialect) {
        this.dialect = dialect;
        quote = Objects.requireNonNullElse(dialect.quote(), NONE);
        probe = dialect.separator() + PROBE;
        parser = new CsvParser(settings());
    }

    public boolean hasQuote(String text) {
        return text.indexOf(quote) >= 0;
    }

    /** Whether {@code line}, which starts within quotes, ends outside them. */
    public boolean closes(String line) {
        return hasQuote(line) && closed(quote + PROBE + line) != null;
    }

    public @Nullable String[] of(String text) {
        String[] cells = parser.parseLine(text);
        return cells == null ? new String[1] : cells;
    }

    /** The cells of {@code text}, or null if it ends within quotes. */
    public @Nullable String @Nullable [] closed(String text) {
        @Nullable String[] cells = of(text + probe);
        return cells.length > 1 && PROBE.equals(cells[cells.length - 1])
                ? Arrays.copyOf(cells, cells.length - 1)
                : null;
    }

    /** Univocity leaves a stray quote in its cell, so only a record with a quote in a cell needs a closer look. */
    public boolean isWellQuoted(String text, @Nullable String[] cells) {
        for (String cell : cells) {
            if (cell != null && cell.indexOf(quote) >= 0) {
                if (wellQuoted == null) {
                    wellQuoted = grammar();
                }
                return wellQuoted.matcher(text).matches();
            }
        }
        return true;
    }

    public CsvParserSettings settings() {
        CsvParserSettings settings = new CsvParserSettings();
        char escaper = Objects.requireNonNullElse(dialect.escaper(), quote);
        settings.getFormat().setDelimiter(dialect.separator());
        settings.getFormat().setQuote(quote);
        settings.getFormat().setQuoteEscape(escaper);
        settings.getFormat().setCharToEscapeQuoteEscaping(escaper);
        settings.getFormat().setLineSeparator("\n");
        settings.setNormalizeLineEndingsWithinQuotes(false);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.STOP_AT_DELIMITER);
        settings.setCommentProcessingEnabled(false);
        settings.trimValues(dialect.trim());
        settings.setEmptyValue("");
        settings.setMaxColumns(Names.MOST + 1);
        settings.setMaxCharsPerColumn(-1);
        settings.setInputBufferSize(8192);
        settings.setReadInputOnSeparateThread(false);
        return settings;
    }

    /** RFC 4180, but for padding around quotes and a quote within a bare cell, as in {@code 5" disk}. */
    private Pattern grammar() {
        String padding = "[ \\t&&[^S]]*+";
        String escaped = dialect.escaper() == null ? "QQ" : "E.";
        String opening = (dialect.trim() ? padding : "") + "Q";
        String cell = "(?:" + opening + "(?:[^QE]++|" + escaped + ")*+Q" + padding + "|(?!" + opening + ")[^S]*+)";
        return Pattern.compile(
                (cell + "(?:S" + cell + ")*+")
                        .replace("S", literal(dialect.separator()))
                        .replace("Q", literal(quote))
                        .replace("E", literal(Objects.requireNonNullElse(dialect.escaper(), quote))),
                Pattern.DOTALL);
    }

    private static String literal(char c) {
        return "\\x{" + Integer.toHexString(c) + "}";
    }
}
