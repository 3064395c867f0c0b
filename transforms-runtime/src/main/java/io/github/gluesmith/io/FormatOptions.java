package io.github.gluesmith.io;

import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The options that several formats have. */
public final class FormatOptions {

    public static final Argument<Boolean> ALLOW_MISSING_COLUMNS = Argument.withDefault(
            "allowMissingColumns", ValueType.BOOLEAN, "false", "Whether a column that a file lacks is read as null.");

    public static final Argument<Charset> ENCODING = Argument.withDefault(
            "encoding", ValueType.TEXT.map(FormatOptions::charset), "UTF-8", "The character set of the files.");

    private FormatOptions() {}

    /** The options of a format that reads text, after its {@code own}. */
    public static List<Argument<?>> forText(Argument<?>... own) {
        return Stream.<List<Argument<?>>>of(
                        List.of(own), List.of(ENCODING), Spellings.ARGUMENTS, List.of(ALLOW_MISSING_COLUMNS))
                .flatMap(List::stream)
                .toList();
    }

    /** A sink's {@code compression}, which is the first of {@code codecs} by default. */
    public static Argument<String> compression(String... codecs) {
        Map<String, String> choices = new LinkedHashMap<>();
        Stream.of(codecs).forEach(codec -> choices.put(codec, codec));
        return Argument.withDefault(
                "compression",
                ValueType.oneOf(choices),
                codecs[0],
                "How files are compressed: " + String.join(", ", codecs) + ".");
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new ProblemException(
                    "Unknown encoding " + Hints.quote(name) + ". Use one such as UTF-8, windows-1252 or UTF-16.");
        }
    }
}
