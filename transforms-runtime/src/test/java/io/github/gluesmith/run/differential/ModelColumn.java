package io.github.gluesmith.run.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** A column of every frame, with the values at which engines disagree. */
record ModelColumn(String path, String sqlType, List<Object> values) {

    private static final String[] DOUBLES = {
        "NaN", "-0.0", "0.0", "-1.5", "10.0", "0.1", "Infinity", "-Infinity", "4.9E-324", "1.7976931348623157E308"
    };
    private static final String[] TEXTS = {
        "", "a", "A", "a ", "é", "！", "\uD83D\uDE00", "x,\"y\"\nz", "10", "z".repeat(1100)
    };

    static final ModelColumn ID = new ModelColumn("id", "BIGINT", List.of());
    static final ModelColumn TAG = new ModelColumn("tag", "STRING", List.of("t"));
    static final ModelColumn INTEGER =
            of("i", "INT", Integer::valueOf, "0", "1", "-1", "7", "2147483647", "-2147483648");
    static final ModelColumn DOUBLE = of("d", "DOUBLE", Double::valueOf, DOUBLES);
    static final ModelColumn TEXT = of("s", "STRING", text -> text, TEXTS);

    static final List<ModelColumn> FLAT = List.of(
            ID,
            TAG,
            INTEGER,
            DOUBLE,
            TEXT,
            of(
                    "l",
                    "BIGINT",
                    Long::valueOf,
                    "0",
                    "9007199254740992",
                    "9007199254740993",
                    "9223372036854775807",
                    "-9223372036854775808"),
            of("f", "FLOAT", Float::valueOf, "NaN", "-0.0", "0.0", "0.1", "-2.5", "16777216", "Infinity"),
            of(
                    "m",
                    "DECIMAL(38,10)",
                    text -> new BigDecimal(text).setScale(10),
                    "0",
                    "0.0000000001",
                    "-1.5",
                    "1.5",
                    "9999999999999999999999999999.9999999999",
                    "-9999999999999999999999999999.9999999999"),
            of(
                    "t",
                    "TIMESTAMP",
                    Instant::parse,
                    "1970-01-01T00:00:00Z",
                    "1969-12-31T23:59:58.999999Z",
                    "2027-01-07T08:00:00.000001Z",
                    "2027-01-07T08:00:00.000999Z",
                    "1600-01-01T00:00:00Z",
                    "9999-12-31T23:59:59.999999Z"),
            of("day", "DATE", LocalDate::parse, "1970-01-01", "1969-12-31", "1600-02-29", "9999-12-31"),
            of("b", "BOOLEAN", Boolean::valueOf, "true", "false"));

    /** The fields of the struct {@code n}, which come last. */
    static final List<ModelColumn> NESTED =
            List.of(of("n.d", "DOUBLE", Double::valueOf, DOUBLES), of("n.s", "STRING", text -> text, TEXTS));

    private static ModelColumn of(String path, String sqlType, Function<String, Object> parser, String... texts) {
        return new ModelColumn(path, sqlType, Stream.of(texts).map(parser).toList());
    }

    Object pickValue(Random random) {
        return values.get(random.nextInt(values.size()));
    }

    /** SQL's order of two values that are not null: NaN is the greatest number, zero has no sign, text goes by code points. */
    @SuppressWarnings("unchecked")
    static int compareValues(Object left, Object right) {
        if (left instanceof String text) {
            return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
        }
        return ((Comparable<Object>) toKey(left)).compareTo(toKey(right));
    }

    /** A value that equals another where GROUP BY and joins take the two as equal. */
    static Object toKey(Object value) {
        return value instanceof Double || value instanceof Float
                ? (Object) (((Number) value).doubleValue() + 0.0)
                : value;
    }

    static String toText(Object value) {
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
}
