package io.github.gluesmith.rows.values;

import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about how values are written, where the text alone would be ambiguous.
 *
 * @param dateFormat a {@link java.time.format.DateTimeFormatter} pattern that every date follows
 * @param timestampFormat the same for timestamps, or the name of an {@link EpochFormat}
 * @param zone the zone of timestamps that name none
 * @param decimalSeparator a point or a comma; the other one then groups thousands
 * @param observer receives the conventions of the values that no option decides
 */
public record Spellings(
        @Nullable String dateFormat,
        @Nullable String timestampFormat,
        ZoneId zone,
        @Nullable Character decimalSeparator,
        @Nullable SpellingObserver observer)
        implements Serializable {

    /** Only what can be read in one way, in UTC. */
    public static final Spellings ORDINARY = new Spellings(null, null, ZoneOffset.UTC, null);

    /** For numbers that a program has formatted, in which a point can only start the decimals. */
    public static final Spellings DECIMAL_POINT = new Spellings(null, null, ZoneOffset.UTC, '.');

    private static final ValueType<String> PATTERN = ValueType.TEXT.map(TextValues::checkedPattern);

    private static final Argument<String> DATE_FORMAT =
            Argument.optional("dateFormat", PATTERN, "The pattern of dates, such as d/M/yyyy.");

    private static final Argument<String> TIMESTAMP_FORMAT = Argument.optional(
            "timestampFormat",
            ValueType.TEXT.map(
                    format -> EpochFormat.find(format).isPresent() ? format : TextValues.checkedPattern(format)),
            "The pattern of timestamps, such as d/M/yyyy H:mm, or epoch_seconds, epoch_millis or epoch_micros.");

    private static final Argument<ZoneId> TIME_ZONE = Argument.withDefault(
            "timeZone", ValueType.TEXT.map(Spellings::zone), "UTC", "The zone of timestamps that name none.");

    private static final Argument<Character> DECIMAL_SEPARATOR = Argument.optional(
            "decimalSeparator",
            ValueType.oneOf(new TreeMap<>(Map.of(".", '.', ",", ','))),
            "What starts the decimals of a number, a point or a comma. The other one groups thousands.");

    /** The options that {@link #of} reads. */
    public static final List<Argument<?>> ARGUMENTS =
            List.of(DATE_FORMAT, TIMESTAMP_FORMAT, TIME_ZONE, DECIMAL_SEPARATOR);

    public Spellings(
            @Nullable String dateFormat,
            @Nullable String timestampFormat,
            ZoneId zone,
            @Nullable Character decimalSeparator) {
        this(dateFormat, timestampFormat, zone, decimalSeparator, null);
    }

    public Spellings withObserver(SpellingObserver newObserver) {
        return new Spellings(dateFormat, timestampFormat, zone, decimalSeparator, newObserver);
    }

    /** These spellings for the column or nested field {@code name}, which the observer tracks separately. */
    public Spellings forField(String name) {
        return observer == null ? this : withObserver(observer.forField(name));
    }

    public static Spellings of(Arguments options) {
        return new Spellings(
                options.find(DATE_FORMAT).orElse(null),
                options.find(TIMESTAMP_FORMAT).orElse(null),
                options.get(TIME_ZONE),
                options.find(DECIMAL_SEPARATOR).orElse(null));
    }

    /** Whether timestamps are numbers that count from 1970. */
    public boolean hasEpochFormat() {
        return EpochFormat.find(timestampFormat).isPresent();
    }

    /**
     * Throws for each of {@code options} that applies to no type within {@code resultType}, as it would be ignored.
     *
     * @param remedy how to declare a column's type
     */
    public static void validateApplicable(Arguments options, DataType resultType, String remedy) {
        Problems problems = new Problems();
        Predicate<DataType> isTimestamp = type -> type instanceof TimestampType || type instanceof TimestampNTZType;
        List.of(
                        new OptionScope(DATE_FORMAT, "DATE", DateType.class::isInstance),
                        new OptionScope(TIMESTAMP_FORMAT, "TIMESTAMP", isTimestamp),
                        new OptionScope(TIME_ZONE, "TIMESTAMP", Types::isTime),
                        new OptionScope(DECIMAL_SEPARATOR, "numeric", NumericType.class::isInstance))
                .stream()
                .filter(scope -> options.isGiven(scope.option()) && !Types.contains(resultType, scope.appliesTo()))
                .forEach(scope -> problems.error(
                        options.position(scope.option()),
                        "'" + scope.option().name() + "' has no effect, as no column is declared as " + scope.typeName()
                                + " here, and later steps do not inherit it. " + remedy
                                + ", or move the option to the step that casts the column."));
        problems.throwIfErrors();
    }

    private record OptionScope(Argument<?> option, String typeName, Predicate<DataType> appliesTo) {}

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name.strip()).normalized();
        } catch (DateTimeException e) {
            throw new ProblemException(
                    "Unknown time zone " + Hints.quote(name) + ". Use one such as UTC, +02:00 or Europe/Berlin.");
        }
    }
}
