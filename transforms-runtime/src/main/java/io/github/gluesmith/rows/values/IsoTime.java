package io.github.gluesmith.rows.values;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Reads the usual {@code 2027-03-04[T07:08:09[.012][Z]]}, many times faster than a formatter does. */
final class IsoTime {
    private IsoTime() {}

    /** The moment, or null for text of another shape. */
    static @Nullable Moment read(String text, ZoneNames zoneNames) {
        if (!hasShape(text, 0, "0000-00-00")) {
            return null;
        }
        LocalDate date = LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
        if (text.length() == 10) {
            return new Moment(date.atStartOfDay(), null);
        }
        if (!hasShape(text, 10, "T00:00:00") && !hasShape(text, 10, " 00:00:00")) {
            return null;
        }
        int end = 19;
        int nanos = 0;
        if (hasShape(text, end, ".0")) {
            end++;
            for (int unit = 100_000_000; hasShape(text, end, "0"); unit /= 10) {
                nanos += unit * (text.charAt(end++) - '0');
            }
        }
        String zone = text.substring(end).stripLeading();
        if (zone.equalsIgnoreCase("AM") || zone.equalsIgnoreCase("PM") || zone.contains(" ")) {
            return null;
        }
        return Moment.of(
                date.atTime(number(text, 11, 13), number(text, 14, 16), number(text, 17, 19), nanos), zone, zoneNames);
    }

    /** Whether {@code shape}, in which 0 stands for any digit, is at {@code start}. */
    private static boolean hasShape(String text, int start, String shape) {
        if (text.length() < start + shape.length()) {
            return false;
        }
        for (int i = 0; i < shape.length(); i++) {
            char c = text.charAt(start + i);
            if (shape.charAt(i) == '0' ? c < '0' || c > '9' : c != shape.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int number(String text, int start, int end) {
        return Integer.parseInt(text, start, end, 10);
    }
}
