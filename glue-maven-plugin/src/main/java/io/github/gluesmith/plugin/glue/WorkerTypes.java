package io.github.gluesmith.plugin.glue;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Glue's worker types for Spark batch jobs. They are strings, because AWS adds types between our releases. */
final class WorkerTypes {

    static final String SMALLEST_X86 = "G.1X";
    static final String SMALLEST_GRAVITON = "G.1X.GRAVITON";

    private static final String GRAVITON_SUFFIX = ".GRAVITON";
    private static final List<String> X86 =
            List.of("G.1X", "G.2X", "G.4X", "G.8X", "G.12X", "G.16X", "R.1X", "R.2X", "R.4X", "R.8X");

    static final List<String> KNOWN = Stream.concat(X86.stream(), X86.stream().map(type -> type + GRAVITON_SUFFIX))
            .toList();

    private static final Pattern IDENTIFIER = Pattern.compile("[A-Z][A-Z0-9._-]*");

    private WorkerTypes() {}

    /** Returns the type in upper case. An unknown one passes, unless only its punctuation differs from a known one. */
    static String parse(String text) {
        String type = text.toUpperCase(Locale.ROOT);
        if (type.equals("G.025X")) {
            throw new ProblemException("G.025X is for streaming jobs only. Use G.1X or larger.");
        }
        List<String> matches = KNOWN.stream()
                .filter(known -> stripPunctuation(known).equals(stripPunctuation(type)))
                .toList();
        if (!matches.isEmpty() && !matches.contains(type)) {
            throw new ProblemException(
                    Hints.quote(text) + " is no worker type. Did you mean '" + matches.getFirst() + "'?");
        }
        if (!IDENTIFIER.matcher(type).matches()) {
            throw new ProblemException(Hints.quote(text) + " is no worker type. " + Hints.suggest(text, KNOWN));
        }
        return type;
    }

    static boolean isGraviton(String type) {
        return type.endsWith(GRAVITON_SUFFIX);
    }

    /** Whether {@code type} is G.1X or G.2X, on either architecture. */
    static boolean hasFlexSize(String type) {
        return List.of("G.1X", "G.2X").contains(type.replace(GRAVITON_SUFFIX, ""));
    }

    private static String stripPunctuation(String type) {
        return type.replaceAll("[^A-Z0-9]", "");
    }
}
