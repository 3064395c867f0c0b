package io.github.gluesmith.plugin.watch;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Notices files that are saved, added or removed. It polls, since the JDK's watch service takes seconds on macOS, and
 * hears nothing from network drives or a container's mounts.
 */
final class Changes {

    private record Stamp(long size, FileTime modified) {}

    private static final long PAUSE_MILLIS = 30;

    /** In a large tree the pause grows, so that looking never takes more than this share of a core. */
    private static final int PAUSE_PER_LOOK = 10;

    /** What editors write beside a file while it is open. */
    private static final Pattern SCRATCH = Pattern.compile("[.#].*|.*(~|___jb_\\w+___)");

    private final Set<Path> roots = new HashSet<>();
    private Map<Path, Stamp> seen = new HashMap<>();

    /** From now on also looks at these files and folders, which need not exist yet. */
    void follow(Collection<Path> paths) throws IOException {
        for (Path path : paths) {
            if (roots.stream().noneMatch(path::startsWith)) {
                roots.add(path);
                look(path, seen);
            }
        }
    }

    /** Takes {@code folder} as it is now for unchanged, and follows it. */
    void catchUp(Path folder) throws IOException {
        roots.add(folder);
        seen.keySet().removeIf(file -> file.startsWith(folder));
        look(folder, seen);
    }

    /** Waits until files have changed and come to rest, as an editor or compiler writes them in steps. */
    Set<Path> next() throws IOException, InterruptedException {
        Map<Path, Stamp> before = seen;
        long pause = PAUSE_MILLIS;
        for (boolean atRest = false; !atRest || seen.equals(before); ) {
            Thread.sleep(pause);
            long start = System.nanoTime();
            Map<Path, Stamp> now = new HashMap<>();
            for (Path root : roots) {
                look(root, now);
            }
            pause = Math.max(PAUSE_MILLIS, (System.nanoTime() - start) * PAUSE_PER_LOOK / 1_000_000);
            atRest = now.equals(seen);
            seen = now;
        }
        Set<Path> changed = new HashSet<>(before.keySet());
        changed.addAll(seen.keySet());
        changed.removeIf(file -> Objects.equals(before.get(file), seen.get(file)));
        return changed;
    }

    private static void look(Path root, Map<Path, Stamp> stamps) throws IOException {
        Files.walkFileTree(root, Set.of(FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!SCRATCH.matcher(String.valueOf(file.getFileName())).matches()) {
                    stamps.put(file, new Stamp(attributes.size(), attributes.lastModifiedTime()));
                }
                return FileVisitResult.CONTINUE;
            }

            // A file that has just gone counts as removed.
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
    }
}
