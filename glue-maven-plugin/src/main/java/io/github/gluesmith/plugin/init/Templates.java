package io.github.gluesmith.plugin.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.testfile.YamlText;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts beside this class, with {@code @name@} where a value goes, and the ways to make a value fit there. */
final class Templates {

    private static final Pattern SLOT = Pattern.compile("@(\\w+)@");
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null|true|false)\\z)[A-Za-z_][\\w-]*");

    private Templates() {}

    static String fill(String template, Map<String, String> values) throws IOException {
        try (InputStream bytes = requireNonNull(Templates.class.getResourceAsStream(template), template)) {
            return SLOT.matcher(new String(bytes.readAllBytes(), UTF_8))
                    .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(values.get(slot.group(1)))));
        }
    }

    /** A YAML scalar on one line that is exactly this text. */
    static String yaml(String text) {
        return PLAIN.matcher(text).matches() ? text : YamlText.quoted(text);
    }

    /** As {@link #yaml}, in a job file, where <code>${</code> would start a parameter. */
    static String jobYaml(String text) {
        return yaml(text.replace("${", "$${"));
    }

    /** A name of letters, digits and {@code joiner} that is like {@code text}, unless nothing of it is left. */
    static Optional<String> nameLike(String text, String joiner) {
        String name = Pattern.compile("[a-z0-9]+")
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)
                        .replaceAll("\\p{M}", "")
                        .toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(joining(joiner));
        return Optional.of(name).filter(found -> !found.isEmpty());
    }
}
