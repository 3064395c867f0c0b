package io.github.gluesmith.plugin.cases;

import io.github.gluesmith.engine.testfile.TestReader;
import io.github.gluesmith.plugin.jobs.TestFolder;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Picks the cases to run.
 *
 * @param wanted a case's name, or else a part of the names of some
 * @param otherModules one command line serves a whole build, so it is enough that one of these has such a case
 */
public record CaseFilter(Optional<String> wanted, List<TestFolder> otherModules) {

    public static final CaseFilter ALL = new CaseFilter(Optional.empty(), List.of());

    /** Those of {@code names} to run. A filter that picks no case in the whole build is an error. */
    Set<String> pick(Collection<String> names, Problems problems) {
        List<String> picked = matches(names);
        if (wanted.isPresent() && picked.isEmpty() && matches(namesElsewhere()).isEmpty()) {
            problems.error(
                    Position.NONE,
                    "Cannot find a case with " + Hints.quote(wanted.get()) + " in its name. "
                            + Hints.suggest(wanted.get(), names));
        }
        return Set.copyOf(picked);
    }

    private List<String> matches(Collection<String> names) {
        String text = wanted.orElse("");
        return wanted.isPresent() && names.contains(text)
                ? List.of(text)
                : names.stream()
                        .filter(name -> name.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
                        .toList();
    }

    private List<String> namesElsewhere() {
        Problems theirOwn = new Problems();
        return otherModules.stream()
                .flatMap(folder -> folder.read(theirOwn).stream())
                .flatMap(file -> TestReader.read(file, theirOwn).stream())
                .map(test -> test.name().text())
                .toList();
    }
}
