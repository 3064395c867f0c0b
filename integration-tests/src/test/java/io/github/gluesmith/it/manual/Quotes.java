package io.github.gluesmith.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the output that a page quotes with the real one. */
final class Quotes {

    /** What differs from one run to the next. */
    private static final List<Map.Entry<String, String>> VARYING = List.of(
            Map.entry("jr_\\w+(\\.\\.\\.)?", "RUN"),
            Map.entry("\\b(?!\\d{12}\\b)\\p{XDigit}{12,}(\\.\\.\\.)?|(?<=bundle:? |-> )\\d{12}", "HASH"),
            Map.entry("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z", "TIME"),
            Map.entry("after (\\d+ min )?\\d+ s", "after DURATION"),
            Map.entry("USD [\\d.]+, for [\\d.]+", "COST"));

    private Quotes() {}

    /** Each line of the quote must be in the output, in order. The output may have more. */
    static void assertShown(Snippet quote, String output) {
        List<String> parts = Stream.of(steady(quote.text()).split("\n|" + Pattern.quote(Snippet.ANYTHING)))
                .filter(part -> !part.isBlank())
                .toList();
        assertThat(steady(output)).as(quote.toString()).containsSubsequence(parts);
    }

    static String steady(String text) {
        String steady = text;
        for (Map.Entry<String, String> varying : VARYING) {
            steady = steady.replaceAll(varying.getKey(), varying.getValue());
        }
        return steady;
    }
}
