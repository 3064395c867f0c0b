package io.github.gluesmith.plugin.jobs;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Writes commands for a user to paste into a POSIX shell. */
public final class Shell {
    private Shell() {}

    /** Each of {@code words} stays one word, whatever it holds. */
    public static String line(Stream<String> words) {
        return words.map(Shell::word).collect(joining(" "));
    }

    public static String word(String word) {
        return word.matches("[\\w.,:/=+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
