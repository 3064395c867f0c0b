package io.github.gluesmith.spec;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Words for messages about a name or value that is wrong. */
public final class Hints {

    private static final int MOST_CHOICES = 20;
    private static final int LONGEST_QUOTE = 200;
    private static final Pattern WORD = Pattern.compile("\\p{L}\\p{Ll}{2,}");
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private Hints() {}

    /** "Did you mean 'city'?" if a known name is close to {@code wrong}, otherwise the choices. */
    public static String suggest(String wrong, Collection<String> known) {
        if (known.isEmpty()) {
            return "There are none to choose from.";
        }
        return nearest(wrong, known)
                .map(name -> "Did you mean '" + name + "'?")
                .orElseGet(() ->
                        "Choose from: " + list(known.size() > MOST_CHOICES ? relatedFirst(wrong, known) : known) + ".");
    }

    /** The names with commas between them, cut short if there are many. */
    public static String list(Collection<String> names) {
        String shown = names.stream().limit(MOST_CHOICES).collect(joining(", "));
        return names.size() > MOST_CHOICES ? shown + " and " + (names.size() - MOST_CHOICES) + " more" : shown;
    }

    /** A user's text in quotes, on one line and cut short if it is long. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + shown.replace("\r", "\\r").replace("\n", "\\n").replaceAll("\\p{Cntrl}", " ") + "'";
    }

    /** The known name that {@code wrong} is most likely a slip for, if any is close. */
    public static Optional<String> nearest(String wrong, Collection<String> known) {
        String typed = simplified(wrong);
        int allowed = Math.min(3, typed.length() / 3);
        return known.stream()
                .filter(name -> Math.abs(simplified(name).length() - typed.length()) <= allowed)
                .map(name -> Map.entry(name, edits(typed, simplified(name))))
                .filter(candidate -> candidate.getValue() <= allowed)
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    /**
     * Whether two names differ only in case and word separators, or also by one letter. This is stricter than
     * {@link #nearest}, so that it can justify a refusal: 'line1' and 'line2' are different names, as are 'lat' and 'lot'.
     */
    public static boolean isMisspelling(String name, String expected) {
        String first = simplified(name);
        String second = simplified(expected);
        return first.equals(second)
                || (Math.max(first.length(), second.length()) > 3
                        && Math.abs(first.length() - second.length()) <= 1
                        && edits(first, second) == 1
                        && first.replaceAll("\\D", "").equals(second.replaceAll("\\D", "")));
    }

    /** {@code text} with each control character and line separator as a Java escape, so that it cannot forge log lines. */
    public static String escapeControlCharacters(String text) {
        return CONTROL_CHARACTER
                .matcher(text)
                .replaceAll(match ->
                        "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0)));
    }

    /** So that a list which is cut short still has RemoveDuplicates for DropDuplicates. Longer words tell more. */
    private static List<String> relatedFirst(String wrong, Collection<String> known) {
        List<String> words = WORD.matcher(wrong)
                .results()
                .limit(MOST_CHOICES)
                .map(word -> simplified(word.group()))
                .toList();
        return known.stream()
                .sorted(Comparator.comparingInt(name -> -words.stream()
                        .filter(simplified(name)::contains)
                        .mapToInt(String::length)
                        .sum()))
                .toList();
    }

    private static String simplified(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_QUOTE))
                .toLowerCase(Locale.ROOT)
                .replaceAll("[_ -]", "");
    }

    /** Letters to add, drop, change or swap with a neighbour to get from {@code a} to {@code b}. */
    private static int edits(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
