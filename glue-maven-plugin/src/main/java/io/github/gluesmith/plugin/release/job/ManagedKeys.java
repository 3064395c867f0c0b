package io.github.gluesmith.plugin.release.job;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The optional settings, arguments and tags that a deploy set, noted in one more job argument. The next deploy removes
 * those that the project has dropped, and leaves alone those that somebody else added.
 */
public record ManagedKeys(Set<String> settings, Set<String> arguments, Set<String> tags) {

    public static final String ARGUMENT = "--gluesmith-managed";

    private static final String FORMAT = "v1";
    private static final String SETTING = "set:";
    private static final String TAG = "tag:";

    public static ManagedKeys of(JobDefinition job) {
        return of(job.name(), job.arguments());
    }

    public static ManagedKeys of(String job, Map<String, String> arguments) {
        // Neither an argument's name nor a tag's key can hold a comma.
        List<String> items = List.of(arguments.getOrDefault(ARGUMENT, FORMAT).split(",", -1));
        if (!items.getFirst().equals(FORMAT)) {
            throw new ProblemException("The Glue job " + Hints.quote(job) + " has an argument " + ARGUMENT
                    + " that this Gluesmith cannot read. Upgrade Gluesmith, or remove that argument from the job.");
        }
        return new ManagedKeys(
                after(SETTING, items),
                items.stream().filter(item -> item.startsWith("--")).collect(toSet()),
                after(TAG, items));
    }

    public String asArgument() {
        Stream<String> keys = Stream.of(
                        settings.stream().map(setting -> SETTING + setting),
                        arguments.stream(),
                        tags.stream().map(tag -> TAG + tag))
                .flatMap(Function.identity());
        return Stream.concat(Stream.of(FORMAT), keys.sorted()).collect(joining(","));
    }

    private static Set<String> after(String prefix, List<String> items) {
        return items.stream()
                .filter(item -> item.startsWith(prefix))
                .map(item -> item.substring(prefix.length()))
                .collect(toSet());
    }
}
