package io.github.gluesmith.plugin.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gluesmith.plugin.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.model.Resource;
import org.codehaus.plexus.util.DirectoryScanner;

/** Deletes the copies of resources that a module no longer has. Maven leaves them among its classes until a clean. */
record StaleResources(Path baseDirectory, List<Resource> resources, Path buildDirectory, Path classes) {

    /** Where the compiler plugin lists what it and its annotation processors wrote. */
    private static final String COMPILED =
            "maven-status/maven-compiler-plugin/compile/default-compile/createdFiles.lst";

    private static final String SEEN = "glue/resources.txt";

    /**
     * Says whether there were any.
     *
     * @param othersWrite whether further plugins may write among the classes. Then a file of unknown origin may be
     *     theirs, and only those go that an earlier build saw as resources.
     */
    boolean delete(boolean othersWrite) throws IOException {
        Set<String> current = new TreeSet<>();
        resources.forEach(resource -> current.addAll(copiesOf(resource)));
        Set<String> stale = new TreeSet<>(lines(SEEN));
        if (!othersWrite) {
            stale.addAll(scan(classes, List.of(), List.of("**/*.class")));
        }
        stale.retainAll(new HashSet<>(scan(classes, List.of(), List.of())));
        stale.removeAll(current);
        lines(COMPILED).forEach(stale::remove);
        for (String name : stale) {
            Files.delete(classes.resolve(name));
        }
        Path seen = buildDirectory.resolve(SEEN);
        if (!current.isEmpty() || Files.exists(seen)) {
            FileTrees.createParent(seen);
            Files.write(seen, current);
        }
        return !stale.isEmpty();
    }

    private List<String> copiesOf(Resource resource) {
        Path target = classes.resolve(Objects.toString(resource.getTargetPath(), ""));
        return scan(baseDirectory.resolve(resource.getDirectory()), resource.getIncludes(), resource.getExcludes())
                .stream()
                .map(name ->
                        classes.relativize(target.resolve(name).normalize()).toString())
                .toList();
    }

    private List<String> lines(String file) throws IOException {
        Path path = buildDirectory.resolve(file);
        return Files.exists(path)
                ? new String(Files.readAllBytes(path), UTF_8).lines().toList()
                : List.of();
    }

    private static List<String> scan(Path folder, List<String> includes, List<String> excludes) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        DirectoryScanner scanner = new DirectoryScanner();
        scanner.setBasedir(folder.toFile());
        scanner.setIncludes(includes.isEmpty() ? null : includes.toArray(String[]::new));
        scanner.setExcludes(excludes.toArray(String[]::new));
        scanner.scan();
        return List.of(scanner.getIncludedFiles());
    }
}
