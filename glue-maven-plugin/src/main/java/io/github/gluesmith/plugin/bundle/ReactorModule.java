package io.github.gluesmith.plugin.bundle;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A library that the user's build compiles: the module with the jobs, or a sibling.
 *
 * @param outputDirectory the compiler's output, which is absent if the jar comes from a repository
 */
public record ReactorModule(Library library, Path outputDirectory) {

    /** False for a third-party class that was shaded into the module's jar. */
    boolean ownsClass(String entryName) {
        return !Files.isDirectory(outputDirectory) || Files.exists(outputDirectory.resolve(entryName));
    }
}
