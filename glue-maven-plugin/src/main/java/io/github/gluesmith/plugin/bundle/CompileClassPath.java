package io.github.gluesmith.plugin.bundle;

import java.nio.file.Path;
import java.util.List;

/**
 * What a module's code was compiled against.
 *
 * @param entries all jars and directories, also those of the scope {@code provided}
 * @param modules the bundled libraries that the user's build compiles
 */
public record CompileClassPath(List<Path> entries, List<ReactorModule> modules) {

    public CompileClassPath {
        entries = List.copyOf(entries);
        modules = List.copyOf(modules);
    }
}
