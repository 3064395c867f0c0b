package io.github.gluesmith.plugin.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Files and the folders around them. */
public final class FileTrees {

    private FileTrees() {}

    /** The file at {@code path}, or those in and below the folder there, sorted. Links are followed. */
    public static List<Path> filesAt(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return Files.isRegularFile(path) ? List.of(path) : List.of();
        }
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** Creates the folder that {@code file} is to be in, and returns it. */
    public static Path createParent(Path file) throws IOException {
        return Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    }
}
