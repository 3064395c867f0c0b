package io.github.gluesmith.rows.values;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The date order or decimal separator that a value implies, or that was assumed to parse it. */
enum Convention {
    DAY_FIRST,
    MONTH_FIRST,
    DECIMAL_POINT,
    DECIMAL_COMMA;

    private static final int MAX_MONTH = 12;
    private static final Pattern YEAR_LAST =
            Pattern.compile("(0?[1-9]|[12]\\d|3[01])([-/.])(0?[1-9]|[12]\\d|3[01])\\2\\d{4}(?!\\d)");

    static @Nullable Convention classifyDate(String text, boolean isParsed) {
        // An ISO date, the common case, starts with four digits.
        if (text.length() < 8 || (Character.isDigit(text.charAt(1)) && Character.isDigit(text.charAt(2)))) {
            return null;
        }
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.lookingAt()) {
            return null;
        }
        int first = Integer.parseInt(date.group(1));
        int second = Integer.parseInt(date.group(3));
        if (second > MAX_MONTH) {
            return first > MAX_MONTH ? null : MONTH_FIRST;
        }
        return isParsed && first != second ? DAY_FIRST : null;
    }

    /** A number that is valid with a decimal point only, such as 12.5, is right in any column and implies nothing. */
    static @Nullable Convention classifyNumber(String text, boolean isParsed) {
        if (isParsed) {
            return NumberText.isAmbiguousPoint(text) ? DECIMAL_POINT : null;
        }
        return NumberText.suggestsDecimalComma(text) ? DECIMAL_COMMA : null;
    }
}
