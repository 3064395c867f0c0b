package io.github.gluesmith.rows.values;

import io.github.gluesmith.rows.values.TextValues.Parser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Values in the form that Spark's scans hand over. */
public final class InternalValues {

    private InternalValues() {}

    /** Whether text can spell a value of {@code type}. */
    public static boolean isSpelt(DataType type) {
        return TextValues.parser(type, Spellings.ORDINARY).isPresent();
    }

    /** As {@link TextValues#parser}, for a type that {@link #isSpelt}. */
    public static Parser parser(DataType type, Spellings spellings) {
        Parser parser = TextValues.parser(type, spellings).orElseThrow();
        return text -> of(parser.parse(text));
    }

    public static @Nullable Object of(@Nullable Object value) {
        if (value instanceof String text) {
            return UTF8String.fromString(text);
        } else if (value instanceof BigDecimal number) {
            return Decimal.apply(number);
        } else if (value instanceof LocalDate date) {
            return Math.toIntExact(date.toEpochDay());
        } else if (value instanceof LocalDateTime local) {
            return of(local.toInstant(ZoneOffset.UTC));
        } else if (value instanceof Instant instant) {
            return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
        }
        return value;
    }
}
