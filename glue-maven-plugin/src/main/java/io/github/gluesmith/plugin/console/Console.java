package io.github.gluesmith.plugin.console;

import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Where a goal's words go, for the module in {@code baseDirectory}. */
public record Console(
        Path baseDirectory, Consumer<String> toInfo, Consumer<String> toWarning, Consumer<String> toError) {

    public void info(String line) {
        toInfo.accept(line);
    }

    public void warn(String line) {
        toWarning.accept(line);
    }

    /** Prints an error that doesn't end the goal. */
    public void error(String line) {
        toError.accept(line);
    }

    public void errors(List<Problem> problems) {
        problems.forEach(problem -> problem.toString().lines().forEach(this::error));
    }

    /** Prints the warnings, and fails on the errors. */
    public void report(Problems problems) {
        problems.all().stream().filter(problem -> !problem.stopsTheJob()).forEach(warning -> warn(warning.toString()));
        problems.throwIfErrors();
    }

    /** How to name {@code path} to the user: from the module's folder, if it is in there. */
    public String name(Path path) {
        return (path.startsWith(baseDirectory) ? baseDirectory.relativize(path) : path).toString();
    }
}
