package io.github.gluesmith.rows.values;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of {@code timestampFormat} that read a number as the time since 1970-01-01T00:00:00Z. */
enum EpochFormat {
    EPOCH_SECONDS(6),
    EPOCH_MILLIS(3),
    EPOCH_MICROS(0);

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,30}(\\.\\d{1,30})?([eE][-+]?\\d{1,2})?");
    private static final BigDecimal MIN_MICROS = BigDecimal.valueOf(-62_135_596_800_000_000L); // 0001-01-01
    private static final BigDecimal MAX_MICROS = BigDecimal.valueOf(253_402_300_799_999_999L); // 9999-12-31

    private final int microsExponent;

    EpochFormat(int microsExponent) {
        this.microsExponent = microsExponent;
    }

    static Optional<EpochFormat> find(@Nullable String optionValue) {
        return Arrays.stream(values())
                .filter(format -> format.getOptionValue().equals(optionValue))
                .findFirst();
    }

    /** The coarsest unit in which {@code text} is a valid timestamp. */
    static Optional<EpochFormat> suggestFor(String text) {
        return Arrays.stream(values())
                .filter(format -> format.parse(text) != null)
                .findFirst();
    }

    String getOptionValue() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns null unless {@code text} is a number within the years 1 to 9999. */
    @Nullable
    Instant parse(String text) {
        if (!NUMBER.matcher(text).matches()) {
            return null;
        }
        BigDecimal micros = new BigDecimal(text).movePointRight(microsExponent).setScale(0, RoundingMode.FLOOR);
        return micros.compareTo(MIN_MICROS) < 0 || micros.compareTo(MAX_MICROS) > 0
                ? null
                : Instant.EPOCH.plus(micros.longValue(), ChronoUnit.MICROS);
    }
}
