package io.github.gluesmith.plugin.samples;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows as a table for a terminal. Each row stays on one line, and no cell can steer the terminal. */
final class TextTable {

    private static final int WIDEST_CELL = 40;

    /** The reason of an error record ends in its remedy. */
    private static final Map<String, Integer> WIDER_COLUMNS = Map.of("reason", 200);

    private static final String CUT = "...";
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern TWO_COLUMNS =
            Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\x{1F300}-\\x{1FAFF}]");
    private static final Pattern NO_COLUMN = Pattern.compile("[\\p{Mn}\\p{Cf}]");

    private TextTable() {}

    static List<String> lines(List<String> columns, List<List<String>> rows) {
        List<List<String>> cells = Stream.concat(Stream.of(columns), rows.stream())
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> shown(row.get(i), WIDER_COLUMNS.getOrDefault(columns.get(i), WIDEST_CELL)))
                        .toList())
                .toList();
        int[] widths = new int[columns.size()];
        cells.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], width(row.get(i)))));
        String rule = IntStream.of(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+"));

        List<String> lines = new ArrayList<>(List.of(rule, line(cells.getFirst(), widths), rule));
        if (!rows.isEmpty()) {
            cells.stream().skip(1).forEach(row -> lines.add(line(row, widths)));
            lines.add(rule);
        }
        return lines;
    }

    private static String line(List<String> row, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - width(row.get(i))))
                .collect(joining(" | ", "| ", " |"));
    }

    private static String shown(String cell, int widest) {
        String escaped = cell.replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t");
        String text = CONTROL.matcher(escaped).replaceAll("?");
        return text.codePointCount(0, text.length()) <= widest
                ? text
                : text.substring(0, text.offsetByCodePoints(0, widest - CUT.length())) + CUT;
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length())
                + (int) TWO_COLUMNS.matcher(text).results().count()
                - (int) NO_COLUMN.matcher(text).results().count();
    }
}
