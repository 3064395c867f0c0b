package io.github.gluesmith.plugin.cache;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.codehaus.plexus.util.FileUtils;

/**
 * A folder of cached files, which builds share without a lock. A file is renamed into place and has its size in its
 * name, so one that is half written or was cut off later is never found. Those used longest ago make room.
 *
 * @param room the most files that are kept
 */
public record Shelf(Path folder, int room) {

    private static final String DRAFT = "draft-";
    private static final String KEPT = ".cached";

    /** No build takes this long to make a file, so an older draft is one that a killed build left. */
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(20);

    /** Makes a file within an empty folder, and returns it. */
    @FunctionalInterface
    public interface Maker {
        Path makeIn(Path draft) throws IOException;
    }

    public Optional<Path> find(String key) {
        Optional<File> found = contents()
                .filter(file -> file.getName().equals(name(key, file.length())))
                .findFirst();
        // This fails on a read-only shelf, which needs no room.
        found.ifPresent(file -> file.setLastModified(System.currentTimeMillis()));
        return found.map(File::toPath);
    }

    /** The text of a file, unless another build has removed it this very moment. */
    public Optional<String> read(String key) {
        try {
            Optional<Path> file = find(key);
            return file.isEmpty() ? Optional.empty() : Optional.of(Files.readString(file.get()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Keeps a file if it can. On a shelf that is read-only, {@code maker} isn't called. */
    public void put(String key, Maker maker) {
        try {
            make(key, maker);
        } catch (IOException e) {
            // The next build does the work again.
        }
    }

    /** The file, which is made unless it is there. For one that the caller cannot do without. */
    public Path findOrMake(String key, Maker maker) throws IOException {
        Optional<Path> found = find(key);
        return found.isPresent() ? found.get() : make(key, maker);
    }

    private Path make(String key, Maker maker) throws IOException {
        Path draft = Files.createTempDirectory(Files.createDirectories(folder), DRAFT);
        try {
            Path made = maker.makeIn(draft);
            Path kept = Files.move(made, folder.resolve(name(key, Files.size(made))), ATOMIC_MOVE);
            makeRoom(key, kept.toFile());
            return kept;
        } finally {
            discard(draft.toFile());
        }
    }

    private void makeRoom(String key, File newest) {
        // Each time is read once, as another build may change it in the middle of the sort.
        Map<File, Long> lastUsed = new HashMap<>();
        contents().filter(file -> !file.equals(newest)).forEach(file -> lastUsed.put(file, file.lastModified()));
        long abandoned = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
        List<Map.Entry<File, Long>> others = new ArrayList<>();
        for (Map.Entry<File, Long> entry : lastUsed.entrySet()) {
            String name = entry.getKey().getName();
            if (name.startsWith(key + "-") || (name.startsWith(DRAFT) && entry.getValue() < abandoned)) {
                discard(entry.getKey());
            } else if (name.endsWith(KEPT)) {
                others.add(entry);
            }
        }
        others.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
        others.stream().skip(room - 1L).map(Map.Entry::getKey).forEach(Shelf::discard);
    }

    private Stream<File> contents() {
        return Stream.of(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]));
    }

    private static String name(String key, long size) {
        return key + "-" + size + KEPT;
    }

    private static void discard(File file) {
        try {
            FileUtils.forceDelete(file);
        } catch (IOException e) {
            // Another build has it open, or was quicker. The next one tries again.
        }
    }
}
