package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.release.store.ReleaseRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a release writes: each sink's path and table.
 *
 * @param locations with the parameters that the release fixes in place, and the others as typed
 */
record SinkLocations(List<String> locations) {

    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^}]+)}");

    static SinkLocations of(ReleaseRecord release) {
        return new SinkLocations(release.outline().steps().entrySet().stream()
                .filter(block -> block.getKey().startsWith("sink "))
                .flatMap(block -> Stream.of("path", "table")
                        .flatMap(key -> Stream.ofNullable(block.getValue().get(key))))
                .map(typed -> expandParameters(typed, release).replaceFirst("/+$", ""))
                .toList());
    }

    /** A location of these that is one of {@code other}'s, or contains or is inside one. */
    Optional<String> findOverlap(SinkLocations other) {
        return locations.stream()
                .filter(ours -> other.locations.stream()
                        .anyMatch(theirs -> (ours + "/").startsWith(theirs + "/") || theirs.startsWith(ours + "/")))
                .findFirst();
    }

    private static String expandParameters(String typed, ReleaseRecord release) {
        return PARAMETER.matcher(typed).replaceAll(parameter -> {
            String name = parameter.group(1);
            String defaultValue = release.outline()
                    .steps()
                    .getOrDefault("parameter " + name, Map.of())
                    .getOrDefault("default", parameter.group());
            return Matcher.quoteReplacement(release.job().arguments().getOrDefault("--" + name, defaultValue));
        });
    }
}
