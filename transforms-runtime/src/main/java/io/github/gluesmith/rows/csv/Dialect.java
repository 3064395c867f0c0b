package io.github.gluesmith.rows.csv;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The punctuation of a CSV file.
 *
 * @param quote null if quotes are ordinary text
 * @param escaper what comes before a quote within quotes; null if that is another quote
 * @param multiLine whether a line break within quotes belongs to the cell
 * @param trim whether spaces around cells are dropped
 */
public record Dialect(
        char separator, @Nullable Character quote, @Nullable Character escaper, boolean multiLine, boolean trim)
        implements Serializable {

    /** The type of an option that takes one punctuation character. */
    public static final ValueType<Character> CHARACTER = ValueType.TEXT.map(Dialect::character);

    public Dialect {
        escaper = Objects.equals(escaper, quote) ? null : escaper;
    }

    public static char character(String text) {
        if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
            return '\t';
        }
        if (!text.matches("[^\\p{Alnum}\\r\\n]") || text.length() != 1) {
            throw new ProblemException("Expected one punctuation character, but found " + Hints.quote(text) + ".");
        }
        return text.charAt(0);
    }

    /** This dialect, unless its separator, which is given at {@code position}, has a second meaning. */
    public Dialect checked(Position position) {
        if (Objects.equals(separator, quote) || Objects.equals(separator, escaper)) {
            throw new ProblemException(position, "The 'separator' must differ from 'quoteChar' and 'escaper'.");
        }
        return this;
    }

    public Dialect withSeparator(char other) {
        return new Dialect(other, quote, escaper, multiLine, trim);
    }

    public Dialect trimming() {
        return new Dialect(separator, quote, escaper, multiLine, true);
    }
}
