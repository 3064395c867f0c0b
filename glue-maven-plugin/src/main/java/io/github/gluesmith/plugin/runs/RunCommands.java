package io.github.gluesmith.plugin.runs;

import io.github.gluesmith.plugin.jobs.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The commands that take up a run again, to be pasted into a shell.
 *
 * @param mvn the start of a command for the same module and environment, such as {@code mvn -Pprod}
 * @param options those that name the job
 */
public record RunCommands(String mvn, List<String> options) {

    /** Says how to follow and stop the run {@code id}, or with none, the run that may have been started. */
    public List<String> lines(Optional<String> id) {
        String arguments = Shell.line(Stream.concat(options.stream(), id.map(run -> "-Dglue.runId=" + run).stream()));
        return List.of(
                id.map(run -> "Run " + run + " goes on in Glue.").orElse("A run may be under way in Glue."),
                "To follow it: " + mvn + " glue:follow " + arguments,
                "To stop it:   " + mvn + " glue:stop " + arguments);
    }
}
