package io.github.gluesmith.spec.job;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Rewords the parser's complaints for the slips that people make in job files. */
final class YamlMistakes {

    private record Slip(Pattern line, String advice) {
        Slip(String line, String advice) {
            this(Pattern.compile(line), advice);
        }
    }

    static final String BACKSLASH =
            "In double quotes a backslash starts an escape. Use single quotes to keep it as typed.";

    private static final List<Slip> SLIPS = List.of(
            new Slip("^ *+\\t", "The line is indented with a tab. YAML allows only spaces."),
            new Slip(
                    "(^|[{,])\\s*+(>=?|!=)\\s*+:",
                    "YAML gives '>' and '!' a meaning of their own. Put the operator in quotes, as in {\">\": 10}."),
            new Slip(
                    "[{\\[,:]\\s*+[^\"'{}\\[\\],:\\s]*+(?<=\\$)\\{\\w++}[^\"']*+$",
                    "Inside {...} or [...], a value with a parameter needs quotes, as in \"${name}\"."),
            new Slip("\"[^\"\\\\]*+\\\\[^\"\\\\]", BACKSLASH),
            new Slip("(^|[{\\[,:-])\\s*+`", "In YAML, a name in backticks needs quotes too, as in \"`a.b`\"."),
            new Slip(
                    ": ++[*&@%]", "YAML gives the value's first character a meaning. If it is text, put it in quotes."),
            new Slip("[“”‘’]", "The line has curly quotes. Use straight ones."),
            new Slip("\\t", "The line has a tab. Use spaces."));

    private YamlMistakes() {}

    static ProblemException explain(String file, String text, YamlEngineException failure) {
        if (failure instanceof ReaderException unprintable) {
            return new ProblemException(
                    Position.startOf(file),
                    "The file holds the unprintable character U+%04X. Remove it, and save the file as UTF-8."
                            .formatted(unprintable.getCodePoint()));
        }
        if (!(failure instanceof MarkedYamlEngineException marked)) {
            return new ProblemException(Position.startOf(file), "Invalid YAML: " + failure.getMessage());
        }
        Position position = position(file, marked.getProblemMark());
        Position start = position(file, marked.getContextMark());
        // The parser notices only further on that a key has no ': '.
        if (marked.getContextMark().isPresent()
                && text.lines().skip(start.line() - 1L).limit(1).anyMatch(key -> key.contains(":\u00A0"))) {
            return new ProblemException(start, "Invalid YAML. A no-break space follows the ':'. Use a plain space.");
        }
        String line = text.lines().skip(position.line() - 1L).findFirst().orElse("");
        String advice = SLIPS.stream()
                .filter(slip -> slip.line().matcher(line).find())
                .map(Slip::advice)
                .findFirst()
                .orElseGet(() -> generalAdvice(marked));
        return new ProblemException(position, "Invalid YAML. " + advice);
    }

    static Position position(String file, Optional<Mark> mark) {
        return mark.map(at -> new Position(file, at.getLine() + 1, at.getColumn() + 1))
                .orElse(Position.startOf(file));
    }

    private static String generalAdvice(MarkedYamlEngineException failure) {
        String context = failure.getContextMark()
                .map(start -> " " + failure.getContext() + " that starts on line " + (start.getLine() + 1))
                .orElse("");
        return "The parser says: " + failure.getProblem() + context
                + ". Check the indentation, brackets and quotes, and put text that holds ': ' in quotes.";
    }
}
