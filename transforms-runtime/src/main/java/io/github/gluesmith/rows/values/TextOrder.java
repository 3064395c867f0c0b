package io.github.gluesmith.rows.values;

import io.github.gluesmith.rows.values.TextValues.Parser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;

/** Detects two texts that sort differently as the numbers or times that they spell, such as 9 and 10. */
public final class TextOrder {

    /** Excludes exponents, so that a hexadecimal id such as 12e345 is text. */
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]{1,100}");

    /** Spares other text the slow search through the date formats. */
    private static final Pattern DATE_PREFIX =
            Pattern.compile("\\d{1,4}[-/. ]\\w{1,9}[-/. ]\\d|[A-Za-z]{3,9} \\d\\d?,? \\d{4}");

    private static final List<NumberText> NUMBER_PARSERS = Stream.of('.', ',')
            .map(separator -> new NumberText(new Spellings(null, null, ZoneOffset.UTC, separator)))
            .toList();

    private static final Parser TIMESTAMP_PARSER =
            TextValues.parser(DataTypes.TimestampType, Spellings.ORDINARY).orElseThrow();

    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?([-/])\\d\\d?\\1\\d{4}\\b");

    private TextOrder() {}

    /**
     * Returns "numbers" or "dates" if {@code lower}, which is before {@code higher} as text, is or may be after it as
     * such a value.
     */
    public static Optional<String> findConflictingType(String lower, String higher) {
        String first = TextValues.strip(lower);
        String second = TextValues.strip(higher);
        if (NUMBER.matcher(first).matches() && NUMBER.matcher(second).matches()) {
            for (NumberText parser : NUMBER_PARSERS) {
                BigDecimal firstNumber = parser.exact(first);
                BigDecimal secondNumber = parser.exact(second);
                if (firstNumber != null && secondNumber != null) {
                    return Optional.of("numbers").filter(type -> firstNumber.compareTo(secondNumber) > 0);
                }
            }
        }
        if (!DATE_PREFIX.matcher(first).lookingAt()
                || !DATE_PREFIX.matcher(second).lookingAt()) {
            return Optional.empty();
        }
        if (TIMESTAMP_PARSER.parse(first) instanceof Instant firstTime
                && TIMESTAMP_PARSER.parse(second) instanceof Instant secondTime) {
            return Optional.of("dates").filter(type -> firstTime.isAfter(secondTime));
        }
        // Dates such as 03/04/2027 cannot be parsed without a pattern, and do not sort as text.
        boolean areYearLast = YEAR_LAST.matcher(first).lookingAt()
                && YEAR_LAST.matcher(second).lookingAt();
        return Optional.of("dates").filter(type -> areYearLast);
    }
}
