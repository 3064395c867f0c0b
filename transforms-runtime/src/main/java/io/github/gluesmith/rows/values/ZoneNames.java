package io.github.gluesmith.rows.values;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Resolves zone names such as EST to offsets. The JDK resolves a name to a region, which makes EST equal to EDT and
 * picks one of the several regions that use CST.
 */
final class ZoneNames {

    /** A zone name that has several meanings, or none. */
    static final class UnresolvedZoneException extends DateTimeException {
        private static final long serialVersionUID = 1L;

        UnresolvedZoneException() {
            super("The zone name is ambiguous or unknown. Set 'timeZone' to the region that uses it, such as "
                    + "America/Chicago for CST.");
        }
    }

    private static final Pattern WORD = Pattern.compile("[A-Z]+");
    private static final Map<String, ZoneOffset> UNAMBIGUOUS_OFFSETS = indexByName(Map.ofEntries(
            Map.entry("-10", "HST"),
            Map.entry("-09", "AKST"),
            Map.entry("-08", "PST AKDT"),
            Map.entry("-07", "MST PDT"),
            Map.entry("-06", "MDT"),
            Map.entry("-05", "EST"),
            Map.entry("-04", "EDT"),
            Map.entry("+00", "WET"),
            Map.entry("+01", "CET MET WEST WAT"),
            Map.entry("+02", "CEST MEST EET SAST"),
            Map.entry("+03", "EEST MSK EAT"),
            Map.entry("+08", "AWST HKT SGT"),
            Map.entry("+09", "JST KST"),
            Map.entry("+09:30", "ACST"),
            Map.entry("+10", "AEST"),
            Map.entry("+10:30", "ACDT"),
            Map.entry("+11", "AEDT"),
            Map.entry("+12", "NZST"),
            Map.entry("+13", "NZDT")));

    private final ZoneId defaultZone;
    private final List<String> defaultZoneAbbreviations;

    /** The abbreviations of {@code defaultZone}, which is the option {@code timeZone}, take precedence. */
    ZoneNames(ZoneId defaultZone) {
        this.defaultZone = defaultZone;
        this.defaultZoneAbbreviations =
                defaultZone instanceof ZoneOffset ? List.of() : getNames(defaultZone, TimeZone.SHORT);
    }

    /** The zone of an offset, abbreviation or region id. Returns null if {@code name} is null or empty. */
    @Nullable
    ZoneId resolve(@Nullable String name, LocalDateTime local) {
        if (name == null || name.isEmpty()) {
            return null;
        } else if (name.equalsIgnoreCase("Z")) {
            return ZoneOffset.UTC;
        } else if (!Character.isLetter(name.charAt(0))) {
            return ZoneOffset.of(name);
        }
        ZoneOffset offset = findOffset(name.toUpperCase(Locale.ROOT), local);
        try {
            return offset != null ? offset : ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new UnresolvedZoneException();
        }
    }

    /** The zone that {@code text} names, where the pattern letter 'z' has parsed it as {@code parsedZone}. */
    ZoneId resolveInText(String text, ZoneId parsedZone, LocalDateTime local) {
        if (parsedZone instanceof ZoneOffset) {
            return parsedZone;
        }
        String upperCase = text.toUpperCase(Locale.ROOT);
        String id = parsedZone.getId().toUpperCase(Locale.ROOT);
        if (id.contains("/") && upperCase.contains(id)) {
            return parsedZone;
        }
        for (Matcher word = WORD.matcher(upperCase); word.find(); ) {
            if (word.group().equals("UTC") || word.group().equals("GMT")) {
                return parsedZone.getRules().isFixedOffset() ? parsedZone : ZoneOffset.UTC;
            }
            ZoneOffset offset = findOffset(word.group(), local);
            if (offset != null) {
                return offset;
            }
        }
        List<String> longNames = getNames(parsedZone, TimeZone.LONG);
        for (int i = 0; i < longNames.size(); i++) {
            if (upperCase.contains(longNames.get(i))) {
                return getOffset(parsedZone, i > 0, local);
            }
        }
        throw new UnresolvedZoneException();
    }

    private @Nullable ZoneOffset findOffset(String abbreviation, LocalDateTime local) {
        int index = defaultZoneAbbreviations.indexOf(abbreviation);
        return index < 0 || abbreviation.equals("GMT")
                ? UNAMBIGUOUS_OFFSETS.get(abbreviation)
                : getOffset(defaultZone, index > 0, local);
    }

    /** The names of standard time and of daylight saving time, in upper case. */
    private static List<String> getNames(ZoneId zone, int style) {
        TimeZone timeZone = TimeZone.getTimeZone(zone);
        return List.of(
                timeZone.getDisplayName(false, style, Locale.US).toUpperCase(Locale.ROOT),
                timeZone.getDisplayName(true, style, Locale.US).toUpperCase(Locale.ROOT));
    }

    private static ZoneOffset getOffset(ZoneId zone, boolean isDaylightSaving, LocalDateTime local) {
        ZoneRules rules = zone.getRules();
        var instant = local.atZone(zone).toInstant();
        if (rules.isDaylightSavings(instant) == isDaylightSaving) {
            return rules.getOffset(instant);
        }
        int standardSeconds = rules.getStandardOffset(instant).getTotalSeconds();
        return ZoneOffset.ofTotalSeconds(standardSeconds + (isDaylightSaving ? 3600 : 0));
    }

    private static Map<String, ZoneOffset> indexByName(Map<String, String> namesByOffset) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        namesByOffset.forEach((offset, names) ->
                WORD.matcher(names).results().forEach(name -> offsets.put(name.group(), ZoneOffset.of(offset))));
        return Map.copyOf(offsets);
    }
}
