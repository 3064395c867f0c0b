package io.github.gluesmith.run.bind;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the settings of sources, steps and sinks, with parameters in place, noting problems and going on. */
record SettingsReader(ParameterValues parameters, Problems problems) {

    /** One setting that says which others there are, as {@code format} and {@code transform} do. */
    <T> Optional<T> one(String owner, Argument<T> argument, Mapping settings) {
        Mapping alone = new Mapping(
                settings.entries().stream()
                        .filter(entry -> entry.name().equals(argument.name()))
                        .toList(),
                settings.position());
        return bind(owner, List.of(argument), alone).find(argument);
    }

    /** All settings. */
    Arguments bind(String owner, List<Argument<?>> declared, Mapping settings) {
        List<Node.Entry> expanded = new ArrayList<>();
        Set<String> failed = new HashSet<>();
        for (Node.Entry entry : settings.entries()) {
            problems.attempt(() -> parameters.expand(declared, new Mapping(List.of(entry), settings.position())))
                    .ifPresentOrElse(one -> expanded.addAll(one.entries()), () -> failed.add(entry.name()));
        }
        List<Argument<?>> remaining = declared.stream()
                .filter(argument -> !failed.contains(argument.name()))
                .toList();
        return Arguments.bindValid(owner, remaining, new Mapping(expanded, settings.position()), problems);
    }
}
