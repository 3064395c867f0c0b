package io.github.gluesmith.rows.values;

import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.values.TextValues.Parser;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.ShortType;
import org.jspecify.annotations.Nullable;

/** Reads numbers. A value that its type can't hold exactly is refused, except that FLOAT and DOUBLE round. */
final class NumberText {

    /** Every number of this many digits fits a long. */
    private static final int LONG_DIGITS = 18;

    private static final int LONGEST = 1_000;
    private static final DecimalType ANY_LONG = DataTypes.createDecimalType(19, 0);
    private static final Pattern WITH_POINT = spelling('.', ',');
    private static final Pattern WITH_COMMA = spelling(',', '.');

    /** A thousand and more in London, and a little over one in Paris. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[-+\u2212]?\\d{1,3},\\d{3}");

    private final char point;
    private final boolean pointIsGiven;

    NumberText(Spellings spellings) {
        point = Objects.requireNonNullElse(spellings.decimalSeparator(), '.');
        pointIsGiven = spellings.decimalSeparator() != null;
    }

    Parser parser(DataType type) {
        Parser parser = createParser(type);
        return pointIsGiven || holdsThreeDecimals(type)
                ? parser
                : text -> isAmbiguousPoint(text) ? null : parser.parse(text);
    }

    /** Whether {@code text} is like 12.000, which is also a valid number if the point groups thousands. */
    static boolean isAmbiguousPoint(String text) {
        int pointIndex = text.length() - 4;
        if (pointIndex < 1 || text.charAt(pointIndex) != '.') {
            return false;
        }
        int start = "-+\u2212".indexOf(text.charAt(0)) < 0 ? 0 : 1;
        for (int i = start; i < text.length(); i++) {
            if (i != pointIndex && !Character.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return pointIndex > start && pointIndex - start <= 3 && text.charAt(start) != '0';
    }

    /** Whether {@code text} is like 12,50 or 1.234.567: a number if the decimal separator is a comma. */
    static boolean suggestsDecimalComma(String text) {
        return text.length() <= LONGEST
                && (text.contains(",") || text.indexOf('.') != text.lastIndexOf('.'))
                && WITH_COMMA.matcher(text).matches();
    }

    /** If not, three digits after a point are more likely a group of thousands than a fraction. */
    private static boolean holdsThreeDecimals(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() >= 3 : !Types.isWhole(type);
    }

    private Parser createParser(DataType type) {
        if (type instanceof DecimalType decimal) {
            return text -> fitted(exact(text), decimal);
        } else if (type instanceof DoubleType) {
            return text -> approximate(text, Double::valueOf);
        } else if (type instanceof FloatType) {
            return text -> approximate(text, Float::valueOf);
        } else if (type instanceof IntegerType) {
            return text -> narrowed(whole(text), Long::intValue);
        } else if (type instanceof ShortType) {
            return text -> narrowed(whole(text), Long::shortValue);
        } else if (type instanceof ByteType) {
            return text -> narrowed(whole(text), Long::byteValue);
        }
        return this::whole;
    }

    String advice(String text, DataType type) {
        boolean isAmbiguous = !pointIsGiven && !holdsThreeDecimals(type) && isAmbiguousPoint(text);
        if (!isAmbiguous && exact(text) != null) {
            return "It has more digits than " + type.sql() + " holds: give the column a wider type.";
        }
        boolean readable = text.length() <= LONGEST
                && (WITH_POINT.matcher(text).matches()
                        || WITH_COMMA.matcher(text).matches());
        if (!readable || !(text.contains(",") || text.contains("."))) {
            return "";
        }
        return pointIsGiven
                ? "As 'decimalSeparator' is \"%c\", a \"%c\" can only group thousands."
                        .formatted(point, point == '.' ? ',' : '.')
                : "Set 'decimalSeparator' to \",\" or \".\" to say which of them starts the decimals.";
    }

    private @Nullable Long whole(String text) {
        if (text.length() <= LONG_DIGITS && isPlain(text, 0)) {
            return Long.valueOf(text);
        }
        BigDecimal number = fitted(exact(text), ANY_LONG);
        return number != null && number.unscaledValue().bitLength() < Long.SIZE ? number.longValue() : null;
    }

    private static @Nullable Number narrowed(@Nullable Long value, Function<Long, Number> narrow) {
        if (value == null) {
            return null;
        }
        Number narrowed = narrow.apply(value);
        return narrowed.longValue() == value ? narrowed : null;
    }

    private @Nullable Number approximate(String text, Function<String, Number> parse) {
        String plain = plain(text);
        if (plain != null) {
            Number value = parse.apply(plain);
            return Double.isInfinite(value.doubleValue()) ? null : value;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> parse.apply("NaN");
            case "inf", "+inf", "infinity", "+infinity" -> parse.apply("Infinity");
            case "-inf", "-infinity" -> parse.apply("-Infinity");
            default -> null;
        };
    }

    @Nullable
    BigDecimal exact(String text) {
        String plain = plain(text);
        return plain == null ? null : new BigDecimal(plain);
    }

    private static @Nullable BigDecimal fitted(@Nullable BigDecimal number, DecimalType type) {
        if (number == null) {
            return null;
        }
        BigDecimal shortest = number.scale() > type.scale() ? number.stripTrailingZeros() : number;
        boolean fits = shortest.scale() <= type.scale()
                && shortest.precision() - shortest.scale() <= type.precision() - type.scale();
        return fits || number.signum() == 0 ? shortest.setScale(type.scale()) : null;
    }

    /** The number as Java spells it. */
    private @Nullable String plain(String text) {
        if (text.length() > LONGEST) {
            return null;
        }
        if (isPlain(text, point == '.' ? 1 : 0)) {
            return text;
        }
        Matcher parts = (point == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
        if (!parts.matches() || (!pointIsGiven && AMBIGUOUS.matcher(text).matches())) {
            return null;
        }
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == point) {
                plain.append('.');
            } else if (c == '\u2212') {
                plain.append('-');
            } else if (c == '-' || Character.isLetterOrDigit(c)) {
                plain.append(c);
            }
        }
        return plain.toString();
    }

    /** Whether the text is digits with at most a minus and so many points, which spares most values a regex. */
    private static boolean isPlain(String text, int mostPoints) {
        int digits = 0;
        int points = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits++;
            } else if (c == '.') {
                points++;
            } else if (c != '-' || i > 0) {
                return false;
            }
        }
        return digits > 0 && points <= mostPoints;
    }

    private static Pattern spelling(char point, char group) {
        String grouped = "[1-9]\\d{0,2}([" + group + " '\u2019\u00a0\u202f])\\d{3}(?:\\1\\d{3})*";
        return Pattern.compile("[-+\u2212]?(?=[" + point + "]?\\d)(?:\\d*|" + grouped + ")(?:[" + point
                + "]\\d*)?(?:[eE][-+]?\\d{1,4})?");
    }
}
