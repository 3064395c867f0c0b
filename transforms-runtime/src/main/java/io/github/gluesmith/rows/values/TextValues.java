package io.github.gluesmith.rows.values;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Turns text into typed values, whatever the machine's locale and time zone. No ambiguous text is guessed at. */
public final class TextValues {

    /** Reads text as one type. */
    @FunctionalInterface
    public interface Parser {

        /** The value, or null if the text doesn't spell one. */
        @Nullable
        Object parse(String text);
    }

    private TextValues() {}

    /**
     * The value that {@code text} spells in the ordinary ways: a String, Boolean, boxed number, BigDecimal, LocalDate,
     * Instant or, for TIMESTAMP_NTZ, LocalDateTime. It is empty for other text and other types.
     */
    public static Optional<Object> parse(String text, DataType type) {
        // In a job file, a test or a partition's name, a point is never a thousands separator.
        Spellings spellings = text.contains(",") ? Spellings.ORDINARY : Spellings.DECIMAL_POINT;
        return parser(type, spellings).map(parser -> parser.parse(text));
    }

    /** The parser for {@code type}, unless text can't spell that type. Padding counts only in a string. */
    public static Optional<Parser> parser(DataType type, Spellings spellings) {
        if (type instanceof StringType) {
            return Optional.of(text -> text);
        }
        SpellingObserver observer = spellings.observer();
        return Optional.ofNullable(unpadded(type, spellings))
                .map(parser -> observer == null ? parser : observer.observe(parser, type, spellings))
                .map(parser -> text -> parser.parse(strip(text)));
    }

    /** A sentence on why {@code text} is no value of {@code type}, with the reader option that would help. */
    public static String refusal(String text, DataType type, Spellings spellings) {
        String advice = "";
        if (type instanceof NumericType) {
            advice = new NumberText(spellings).advice(strip(text), type);
        } else if (type instanceof DateType) {
            advice = new TimeText(spellings.dateFormat(), ZoneOffset.UTC).advice(strip(text), "dateFormat", "");
        } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            advice = getTimestampAdvice(strip(text), spellings);
        }
        return ("Cannot read " + Hints.quote(text) + " as " + type.sql() + ". " + advice).strip();
    }

    private static String getTimestampAdvice(String text, Spellings spellings) {
        String format = spellings.timestampFormat();
        Optional<String> epochAdvice = EpochFormat.suggestFor(text)
                .map(unit -> "If it is a Unix time, set 'timestampFormat: " + unit.getOptionValue() + "'.");
        if (spellings.hasEpochFormat()) {
            return "'timestampFormat' is " + format + ", which takes a number within the years 1 to 9999. "
                    + epochAdvice.orElse("");
        }
        return new TimeText(format, spellings.zone()).advice(text, "timestampFormat", " H:mm")
                + epochAdvice.map(advice -> " " + advice).orElse("");
    }

    /** Checks a pattern for {@link Spellings#dateFormat} or {@link Spellings#timestampFormat}. */
    public static String checkedPattern(String pattern) {
        if (pattern.startsWith("epoch")) {
            throw new ProblemException(
                    "Cannot use " + Hints.quote(pattern) + " here. A Unix time is read as a TIMESTAMP, "
                            + "with 'timestampFormat' set to epoch_seconds, epoch_millis or epoch_micros.");
        }
        TimePatterns.validate(pattern);
        return pattern;
    }

    /** Returns null if the clocks of {@code zone} skip {@code local}, and the earlier instant if they repeat it. */
    public static @Nullable Instant findInstant(LocalDateTime local, ZoneId zone) {
        if (zone instanceof ZoneOffset offset) {
            return local.toInstant(offset);
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        return offsets.isEmpty() ? null : local.toInstant(offsets.get(0));
    }

    /** {@code text} without its padding, which spreadsheets also write as no-break spaces. */
    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return c <= ' ' ? Character.isWhitespace(c) : c >= '\u00a0' && Character.isSpaceChar(c);
    }

    private static @Nullable Parser unpadded(DataType type, Spellings spellings) {
        if (type instanceof BooleanType) {
            return TextValues::truth;
        } else if (type instanceof NumericType) {
            return new NumberText(spellings).parser(type);
        } else if (type instanceof DateType) {
            return new TimeText(spellings.dateFormat(), spellings.zone())::date;
        } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            return createTimestampParser(type instanceof TimestampType, spellings);
        }
        return null;
    }

    private static Parser createTimestampParser(boolean isInstant, Spellings spellings) {
        EpochFormat epoch = EpochFormat.find(spellings.timestampFormat()).orElse(null);
        if (epoch == null) {
            TimeText times = new TimeText(spellings.timestampFormat(), spellings.zone());
            return isInstant ? times::instant : times::local;
        }
        return text -> {
            Instant instant = epoch.parse(text);
            return isInstant || instant == null ? instant : LocalDateTime.ofInstant(instant, spellings.zone());
        };
    }

    private static @Nullable Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> Boolean.TRUE;
            case "false", "f", "no", "n", "0" -> Boolean.FALSE;
            default -> null;
        };
    }
}
