package io.github.gluesmith.rows.values;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalQuery;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps: by the user's pattern if there is one, and otherwise where only one reading exists. */
final class TimeText {

    private static final int LONGEST = 100;
    private static final int LAST_YEAR = 99_999;

    private static final Pattern DATE_THEN_TIME =
            Pattern.compile("(.+?)(?:(?:T|,? +)(\\d{1,2}:\\d\\d[\\d:.]*(?: ?[AaPp][Mm])?) ?(\\S+)?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}([-/.])\\d{1,2}\\1(\\d{4}|\\d\\d)\\b.*");
    private static final Pattern THREE_NUMBERS =
            Pattern.compile("(\\d{4}([-/.]\\d\\d?){2}|(\\d\\d?[-/.]){2}\\d{4})(?!\\d)");
    private static final List<DateTimeFormatter> ANY_ORDER = Stream.of("uuuu-M-d", "uuuu-d-M", "d-M-uuuu", "M-d-uuuu")
            .map(TimePatterns::compile)
            .toList();

    /** Text is a date if all of these that can read it agree, so 13/04/2027 is one and 03/04/2027 is not. */
    private static final List<DateTimeFormatter> DATES = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuuMMdd",
                    "d.M.uuuu",
                    "d/M/uuuu",
                    "M/d/uuuu",
                    "d-M-uuuu",
                    "M-d-uuuu",
                    "d-MMM-uuuu",
                    "d MMM uuuu",
                    "d MMMM uuuu",
                    "MMM d[,] uuuu",
                    "MMMM d[,] uuuu")
            .map(TimePatterns::compile)
            .toList();

    private static final List<DateTimeFormatter> TIMES = List.of(time("H", ""), time("h", "[ ]a"));

    private final @Nullable String format;
    private final @Nullable DateTimeFormatter pattern;
    private final boolean hasZoneName;
    private final ZoneId zone;
    private final ZoneNames zoneNames;

    TimeText(@Nullable String format, ZoneId zone) {
        this.format = format;
        this.pattern = format == null ? null : TimePatterns.compile(format);
        this.hasZoneName = format != null && TimePatterns.hasAnyLetter(format, "zv");
        this.zone = zone;
        this.zoneNames = new ZoneNames(zone);
    }

    /** Databases write midnight after a date. Any other time would be lost, unless the user's pattern asks for that. */
    @Nullable
    LocalDate date(String text) {
        Moment moment = moment(text);
        return moment != null
                        && (pattern != null || moment.local().toLocalTime().equals(LocalTime.MIDNIGHT))
                ? moment.local().toLocalDate()
                : null;
    }

    /** Each date that {@code text} may spell, whatever time follows. With no pattern, {@code looser} formats are tried too. */
    Set<LocalDate> possibleDates(String text, List<DateTimeFormatter> looser) {
        Moment moment = moment(text);
        if (moment != null) {
            return Set.of(moment.local().toLocalDate());
        }
        Matcher parts = DATE_THEN_TIME.matcher(text);
        return pattern == null && text.length() <= LONGEST && parts.matches()
                ? readings(Stream.concat(DATES.stream(), looser.stream()).toList(), parts.group(1), LocalDate::from)
                : Set.of();
    }

    @Nullable
    Instant instant(String text) {
        Moment moment = moment(text);
        return moment == null
                ? null
                : TextValues.findInstant(moment.local(), Objects.requireNonNullElse(moment.zone(), zone));
    }

    @Nullable
    LocalDateTime local(String text) {
        Moment moment = moment(text);
        return moment != null && moment.zone() == null ? moment.local() : null;
    }

    /** Why {@code text} was refused. {@code time} is the time part of the patterns to suggest for {@code option}. */
    String advice(String text, String option, String time) {
        try {
            Moment moment = parseMoment(text);
            if (moment != null && instant(text) == null) {
                return "That time does not exist in " + Objects.requireNonNullElse(moment.zone(), zone)
                        + ", whose clocks skip it. Check the value and 'timeZone'.";
            }
        } catch (ZoneNames.UnresolvedZoneException e) {
            return Objects.toString(e.getMessage());
        } catch (DateTimeException e) {
            // The checks below explain a syntax error.
        }
        if (format != null) {
            return "'" + option + "' asks for " + format + ".";
        }
        Matcher numbers = THREE_NUMBERS.matcher(text);
        if (numbers.lookingAt()
                && readings(ANY_ORDER, numbers.group().replaceAll("\\D", "-"), LocalDate::from)
                        .isEmpty()) {
            return "The calendar has no such day.";
        }
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.matches() || (numbers.lookingAt() && onlyReading(DATES, numbers.group(), LocalDate::from) != null)) {
            return "If it is one, set '" + option + "' to its pattern.";
        }
        String year = "y".repeat(date.group(2).length()) + time;
        return "The day or the month may come first: set '" + option + "', as in "
                + String.join(date.group(1), "d", "M", year) + " or " + String.join(date.group(1), "M", "d", year)
                + ".";
    }

    private static DateTimeFormatter time(String hour, String suffix) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(hour + ":mm[:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .optionalEnd()
                .appendPattern(suffix)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private @Nullable Moment moment(String text) {
        try {
            return parseMoment(text);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private @Nullable Moment parseMoment(String text) {
        Moment moment = pattern != null ? patterned(text, pattern.parse(text)) : IsoTime.read(text, zoneNames);
        if (moment == null && pattern == null && text.length() <= LONGEST) {
            moment = ordinary(text);
        }
        return moment != null && Math.abs(moment.local().getYear()) <= LAST_YEAR ? moment : null;
    }

    private @Nullable Moment patterned(String text, TemporalAccessor parsed) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null
                && (parsed.isSupported(ChronoField.HOUR_OF_AMPM) || parsed.isSupported(ChronoField.HOUR_OF_DAY))) {
            return null; // An optional section left the time incomplete, as in "h:mm[ a]".
        }
        LocalDateTime local = LocalDate.from(parsed).atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT));
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId region = parsed.query(TemporalQueries.zoneId());
        if (offset != null || region == null) {
            return new Moment(local, offset);
        }
        return new Moment(local, hasZoneName ? zoneNames.resolveInText(text, region, local) : region);
    }

    private @Nullable Moment ordinary(String text) {
        Matcher parts = DATE_THEN_TIME.matcher(text.replace('\u202f', ' '));
        if (!parts.matches()) {
            return null;
        }
        LocalDate date = onlyReading(DATES, parts.group(1), LocalDate::from);
        LocalTime time =
                parts.group(2) == null ? LocalTime.MIDNIGHT : onlyReading(TIMES, parts.group(2), LocalTime::from);
        return date == null || time == null ? null : Moment.of(date.atTime(time), parts.group(3), zoneNames);
    }

    private static <T> @Nullable T onlyReading(List<DateTimeFormatter> formats, String text, TemporalQuery<T> query) {
        Set<T> readings = readings(formats, text, query);
        return readings.size() == 1 ? readings.iterator().next() : null;
    }

    private static <T> Set<T> readings(List<DateTimeFormatter> formats, String text, TemporalQuery<T> query) {
        Set<T> readings = new LinkedHashSet<>();
        for (DateTimeFormatter format : formats) {
            ParsePosition position = new ParsePosition(0);
            if (format.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                try {
                    readings.add(format.parse(text, query));
                } catch (DateTimeException e) {
                    // No reading, as with month 13.
                }
            }
        }
        return readings;
    }
}
