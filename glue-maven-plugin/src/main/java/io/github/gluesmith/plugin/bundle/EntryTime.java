package io.github.gluesmith.plugin.bundle;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** The time that every entry of a bundle carries. */
public record EntryTime(LocalDateTime utc) {

    // Outside these, Java adds a field to each entry that depends on the machine's time zone.
    private static final LocalDateTime EARLIEST = LocalDateTime.of(1980, 1, 1, 0, 0, 2);
    private static final LocalDateTime LATEST = LocalDateTime.of(2099, 12, 31, 23, 59, 58);

    /** For a project that sets none. */
    public static final EntryTime DEFAULT = new EntryTime(EARLIEST);

    /** Reads {@code project.build.outputTimestamp}, where Maven takes a single character to mean "not set". */
    public static EntryTime parse(String outputTimestamp) {
        String text = outputTimestamp.strip();
        if (text.length() < 2) {
            return DEFAULT;
        }
        try {
            Instant instant = text.matches("\\d{1,18}")
                    ? Instant.ofEpochSecond(Long.parseLong(text))
                    : OffsetDateTime.parse(text).toInstant();
            LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            return new EntryTime(utc.isBefore(EARLIEST) ? EARLIEST : utc.isAfter(LATEST) ? LATEST : utc);
        } catch (DateTimeException e) {
            throw new ProblemException(
                    Position.NONE,
                    "Invalid project.build.outputTimestamp " + Hints.quote(text)
                            + ". Give a time such as 2027-01-01T00:00:00Z, or seconds since 1970.",
                    e);
        }
    }
}
