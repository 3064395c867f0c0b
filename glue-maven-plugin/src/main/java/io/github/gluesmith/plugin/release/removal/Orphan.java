package io.github.gluesmith.plugin.release.removal;

import io.github.gluesmith.spec.Hints;

/**
 * A Glue job of this project that no job file gives any more.
 *
 * @param file the name of the job file that it came from
 * @param command what removes it
 */
public record Orphan(String name, String file, String command) {

    public String warning() {
        return "The Glue job " + Hints.quote(name) + " is left over: its file " + Hints.quote(file)
                + " is gone, or gives another name now. The job and any schedule of it still run. To remove them: "
                + command;
    }
}
