package io.github.gluesmith.it.manual;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced block of a page, or one command of a shell block. Its line is that of the opening fence. */
public record Snippet(String page, int line, String language, String text) {

    /** Stands for any text, in a quote of output and in the patterns that pick snippets. */
    static final String ANYTHING = "...";

    boolean matches(String pattern) {
        String regex = Stream.of(pattern.split(Pattern.quote(ANYTHING), -1))
                .map(Pattern::quote)
                .collect(joining(".*", "(?s)", ""));
        return text.strip().matches(regex);
    }

    /** The commands of a shell block, each on one line and without its comment. */
    Stream<Snippet> commands() {
        return text.replace("\\\n", " ")
                .lines()
                .map(command -> command.replaceFirst("(^|\\s)#.*", "").strip().replaceAll("\\s+", " "))
                .filter(command -> !command.isEmpty())
                .map(command -> new Snippet(page, line, language, command));
    }

    /** The words of a command after its program. */
    List<String> arguments() {
        return Stream.of(text.split(" ")).skip(1).toList();
    }

    @Override
    public String toString() {
        return page + ":" + line + ": " + text.lines().findFirst().orElse("");
    }
}
