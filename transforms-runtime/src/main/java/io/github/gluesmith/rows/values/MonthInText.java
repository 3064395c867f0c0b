package io.github.gluesmith.rows.values;

import io.github.gluesmith.rows.spark.DataValues;
import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.spec.ProblemException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the English name of the month of a date as it is written, or null for text that is no date. */
public final class MonthInText implements Udfs.OfText {

    private static final long serialVersionUID = 1L;

    /** Spellings that are too loose to take a whole date from, but that Glue takes a month from. */
    private static final List<DateTimeFormatter> LOOSE = Stream.of(
                    "d-uuuu-M",
                    "d M uuuu",
                    "M d uuuu",
                    "d/M/uu",
                    "M/d/uu",
                    "d-M-uu",
                    "M-d-uu",
                    "d.M.uu",
                    "MMMM/d/uuuu",
                    "MMM/d/uuuu")
            .map(TimePatterns::compile)
            .toList();

    private static final List<String> NAMES = Stream.of(Month.values())
            .map(month -> month.getDisplayName(TextStyle.FULL, Locale.US))
            .toList();

    private final @Nullable String dateFormat;
    private final String owner;
    private transient @Nullable TimeText dates;

    /** Reads by {@code dateFormat} if there is one. {@code owner} names the step and its column in a message. */
    public MonthInText(@Nullable String dateFormat, String owner) {
        this.dateFormat = dateFormat;
        this.owner = owner;
    }

    @Override
    public @Nullable String apply(String text) {
        if (dates == null) {
            dates = new TimeText(dateFormat, ZoneOffset.UTC);
        }
        String name = null;
        for (LocalDate date : dates.possibleDates(TextValues.strip(text), LOOSE)) {
            String reading = NAMES.get(date.getMonthValue() - 1);
            if (name != null && !name.equals(reading)) {
                throw new ProblemException(owner + " has " + DataValues.quote(text) + ", which may be in " + name
                        + " or " + reading + ". Set 'dateFormat' to the dates' pattern, such as M/d/yyyy or d/M/yyyy.");
            }
            name = reading;
        }
        return name;
    }
}
