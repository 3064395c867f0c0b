package io.github.gluesmith.plugin.state;

import io.github.gluesmith.spec.state.StateFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A state on this machine, as {@code spark-submit} may keep it. */
public record LocalStateFiles(Path folder) implements StateFiles {

    /** Whether a value of {@code --gluesmith-state} names a folder on this machine. */
    public static boolean isLocal(String place) {
        return !place.matches("(?!file:)\\w+://.*");
    }

    /** The state of {@code job} below {@code place}, which may be relative to {@code base}. */
    public static LocalStateFiles of(Path base, String place, String job) {
        return new LocalStateFiles(
                base.resolve(place.replaceFirst("^file:(//)?", "")).resolve(StateFolder.nameFor(job)));
    }

    @Override
    public List<String> names() {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot list " + folder + ": " + e, e);
        }
    }

    @Override
    public Optional<byte[]> read(String name) {
        try {
            return Optional.of(Files.readAllBytes(folder.resolve(name)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the state: " + e, e);
        }
    }

    @Override
    public void add(StateFolder.NewFile file) {
        try {
            // A run must never see half of it.
            Path aside = Files.write(Files.createDirectories(folder).resolve("." + file.name()), file.content());
            Files.move(aside, folder.resolve(file.name()), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write to " + folder + ": " + e, e);
        }
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
