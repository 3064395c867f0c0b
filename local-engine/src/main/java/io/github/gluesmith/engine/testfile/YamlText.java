package io.github.gluesmith.engine.testfile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes text as a job or test file would have it. */
public final class YamlText {

    /** What ends a quoted text, and what a reader could not see or could not tell from a space. */
    private static final Pattern ESCAPED = Pattern.compile("[\"\\\\\\p{C}\\p{Z}&&[^ ]]");

    private YamlText() {}

    /** Exactly {@code text}, in double quotes on one line. Nothing in it can steer a terminal. */
    public static String quoted(String text) {
        return '"' + ESCAPED.matcher(text).replaceAll(found -> Matcher.quoteReplacement(escape(found.group()))) + '"';
    }

    private static String escape(String character) {
        int code = character.codePointAt(0);
        return switch (code) {
            case '"', '\\' -> "\\" + character;
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            default -> (Character.isBmpCodePoint(code) ? "\\u%04X" : "\\U%08X").formatted(code);
        };
    }
}
