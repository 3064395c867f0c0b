package io.github.gluesmith.rows.values;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles and validates {@link DateTimeFormatter} patterns. */
final class TimePatterns {

    /** As in POSIX's {@code strptime}, 69 is 1969 and 68 is 2068. */
    private static final int TWO_DIGIT_BASE_YEAR = 1969;

    private static final Pattern QUOTED_LITERAL = Pattern.compile("'[^']*'");
    private static final Pattern LITERAL_OR_YEAR = Pattern.compile(QUOTED_LITERAL + "|y+|u+");
    private static final Pattern MONTH_AFTER_HOUR = Pattern.compile("[HhKk]:M");

    private TimePatterns() {}

    static DateTimeFormatter compile(String pattern) {
        try {
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
            int start = 0;
            for (Matcher token = LITERAL_OR_YEAR.matcher(pattern); token.find(); ) {
                if (token.group().equals("yy") || token.group().equals("uu")) {
                    ChronoField year = token.group().equals("yy") ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
                    builder.appendPattern(pattern.substring(start, token.start()))
                            .appendValueReduced(year, 2, 2, TWO_DIGIT_BASE_YEAR);
                    start = token.end();
                }
            }
            builder.appendPattern(pattern.substring(start));
            if (hasAnyLetter(pattern, "y")) {
                builder.parseDefaulting(ChronoField.ERA, 1); // Strict parsing requires an era with 'yyyy'.
            }
            return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw new ProblemException(
                    Position.NONE, formatError(pattern, e.getMessage() + ". Write one such as d/M/yyyy H:mm."), e);
        }
    }

    /** Throws for a pattern that is malformed, or whose fields do not determine a date and time. */
    static void validate(String pattern) {
        compile(pattern);
        findLetterError(pattern).ifPresent(error -> {
            throw new ProblemException(formatError(pattern, error));
        });
    }

    /** Whether {@code pattern} has one of {@code letters} outside its quoted literals. */
    static boolean hasAnyLetter(String pattern, String letters) {
        return QUOTED_LITERAL.matcher(pattern).replaceAll("").chars().anyMatch(c -> letters.indexOf(c) >= 0);
    }

    private static Optional<String> findLetterError(String pattern) {
        if (lacksCompanion(pattern, "Y", "w")) {
            return Optional.of("'Y' is the week-based year. Write 'y' for the year.");
        } else if (hasAnyLetter(pattern, "D") && lacksCompanion(pattern, "ML", "d")) {
            return Optional.of("'D' is the day of the year. Write 'd' for the day of the month.");
        } else if (lacksCompanion(pattern, "hK", "aB")) {
            return Optional.of("'%s' is the hour from AM or PM. Write 'H' for a 24-hour clock, or add 'a'."
                    .formatted(hasAnyLetter(pattern, "h") ? "h" : "K"));
        } else if (lacksCompanion(pattern, "m", "HhKk")
                || (hasAnyLetter(pattern, "m") && lacksCompanion(pattern, "d", "ML"))) {
            return Optional.of("'m' is the minute. Write 'M' for the month.");
        } else if (MONTH_AFTER_HOUR.matcher(pattern).find()) {
            return Optional.of("'M' is the month. Write 'm' for the minute.");
        } else if (lacksCompanion(pattern, "S", "s")) {
            return Optional.of("'S' is the fraction of a second. Write 's' for the second.");
        } else if (lacksCompanion(pattern, "s", "m")) {
            return Optional.of("it has a second 's', but no minute 'm'.");
        }
        boolean hasDay = hasAnyLetter(pattern, "Dw") || (hasAnyLetter(pattern, "ML") && hasAnyLetter(pattern, "dFW"));
        return (hasDay && hasAnyLetter(pattern, "yuY")) || hasAnyLetter(pattern, "g")
                ? Optional.empty()
                : Optional.of("a date needs a year 'y', a month 'M' and a day 'd'. "
                        + "Read a partial date as a STRING, and convert it with Map and to_date.");
    }

    private static boolean lacksCompanion(String pattern, String letters, String companions) {
        return hasAnyLetter(pattern, letters) && !hasAnyLetter(pattern, companions);
    }

    private static String formatError(String pattern, String cause) {
        return "Cannot use " + Hints.quote(pattern) + " as a pattern: " + cause;
    }
}
