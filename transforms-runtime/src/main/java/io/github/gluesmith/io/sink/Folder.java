package io.github.gluesmith.io.sink;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.slf4j.LoggerFactory;

/**
 * A folder on any Hadoop file system, with the few operations that publishing rests on. They need only that a listing
 * shows every finished write, as it does on S3, HDFS and a local disk. Names are relative, with forward slashes.
 */
public final class Folder {

    /** On S3 each call is a round trip, and a move is a copy. */
    static final int PARALLEL_CALLS = 32;

    /** A recursive delete can fail because another run is deleting, or still writing, the same files. */
    private static final int MAX_DELETE_ATTEMPTS = 3;

    private final Configuration hadoop;
    private final FileSystem fs;
    private final Path path;

    private Folder(Configuration hadoop, FileSystem fs, Path path) {
        this.hadoop = hadoop;
        this.fs = fs;
        this.path = path;
    }

    public static Folder at(Configuration hadoop, Path path) {
        FileSystem fs = call("reach", path, () -> path.getFileSystem(hadoop));
        return new Folder(hadoop, fs, fs.makeQualified(path));
    }

    /** The directories that match {@code glob}, in descending order of their paths. */
    public static List<Folder> listMatches(Configuration hadoop, String glob) {
        Folder pattern = at(hadoop, new Path(glob));
        return call(
                "list",
                pattern.path,
                () -> Stream.ofNullable(pattern.fs.globStatus(pattern.path))
                        .flatMap(Arrays::stream)
                        .filter(FileStatus::isDirectory)
                        .map(FileStatus::getPath)
                        .sorted(Comparator.reverseOrder())
                        .map(match -> new Folder(hadoop, pattern.fs, match))
                        .toList());
    }

    public Path path() {
        return path;
    }

    public Folder child(String name) {
        return new Folder(hadoop, fs, resolve(name));
    }

    Configuration hadoop() {
        return hadoop;
    }

    /** Another folder, perhaps on another file system. */
    Folder other(String otherPath) {
        return at(hadoop, new Path(otherPath));
    }

    boolean exists() {
        return call("list", path, () -> fs.exists(path));
    }

    /** Empty unless this is on a local disk. */
    Optional<java.nio.file.Path> findLocalPath() {
        return "file".equals(path.toUri().getScheme())
                ? Optional.of(new File(path.toUri().getPath()).toPath())
                : Optional.empty();
    }

    /** The names directly in this folder; none if it doesn't exist. */
    public List<String> names() {
        return call("list", path, () -> {
            try {
                return Arrays.stream(raw().listStatus(path))
                        .map(status -> status.getPath().getName())
                        .toList();
            } catch (FileNotFoundException e) {
                return List.of();
            }
        });
    }

    /** The files below this folder that a reader of the data would see. */
    public List<String> dataFiles() {
        return List.copyOf(listDataFiles().keySet());
    }

    /** As {@link #dataFiles}, with each file by its name. */
    Map<String, SourceFile> listDataFiles() {
        if (!exists()) {
            return Map.of();
        }
        if (call("list", path, () -> fs.getFileStatus(path)).isFile()) {
            throw new ProblemException("Cannot write to " + path + ": it is a file, and a sink's path names a folder.");
        }
        int start = resolve("x").toUri().getPath().length() - 1;
        Map<String, SourceFile> files = new LinkedHashMap<>();
        SourceFiles.list(hadoop, path.toString())
                .files()
                .forEach(file -> files.put(file.path().toUri().getPath().substring(start), file));
        return Collections.unmodifiableMap(files);
    }

    /** The sizes of all files below this directory, also of those that a reader of the data would skip. */
    LongSummaryStatistics summarizeFileSizes() {
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        call("list", path, () -> {
            try {
                if (fs instanceof LocalFileSystem) {
                    addLocalFileSizes(path, sizes);
                } else {
                    RemoteIterators.foreach(fs.listFiles(path, true), file -> sizes.accept(file.getLen()));
                }
            } catch (FileNotFoundException e) {
                // A task without rows creates no directory.
            }
            return sizes;
        });
        return sizes;
    }

    /** A recursive {@code listFiles} would start a process for each local file, to read its permissions. */
    private void addLocalFileSizes(Path directory, LongSummaryStatistics sizes) throws IOException {
        for (FileStatus entry : raw().listStatus(directory)) {
            if (entry.isDirectory()) {
                addLocalFileSizes(entry.getPath(), sizes);
            } else if (!ChecksumFileSystem.isChecksumFile(entry.getPath())) {
                sizes.accept(entry.getLen());
            }
        }
    }

    public void write(String name, byte[] content) {
        call("write", resolve(name), () -> {
            try (OutputStream out = create(name)) {
                out.write(content);
                return true;
            }
        });
    }

    OutputStream create(String name) throws IOException {
        return raw().create(resolve(name), true);
    }

    public Optional<byte[]> read(String name) {
        return call("read", resolve(name), () -> {
            try (FSDataInputStream in = raw().open(resolve(name))) {
                return Optional.of(in.readAllBytes());
            } catch (FileNotFoundException e) {
                // The local file system reports a denied permission in the same way.
                if (fs instanceof LocalFileSystem
                        && child(name)
                                .findLocalPath()
                                .filter(file -> Files.exists(file) && !Files.isReadable(file))
                                .isPresent()) {
                    throw e;
                }
                return Optional.empty();
            }
        });
    }

    /** Moves files, given as target by source, into {@code to}. A move that was made before is no failure. */
    void move(Map<String, String> files, Folder to) {
        List<Path> parents = files.values().stream()
                .map(name -> to.resolve(name).getParent())
                .distinct()
                .toList();
        Parallel.map(parents, PARALLEL_CALLS, parent -> call("create", parent, () -> createDirectory(parent)));
        Parallel.map(files.entrySet(), PARALLEL_CALLS, file -> {
            Path source = resolve(file.getKey());
            Path target = to.resolve(file.getValue());
            return call("move " + source + " to", target, () -> move(source, target));
        });
    }

    private boolean createDirectory(Path directory) throws IOException {
        if (!raw().mkdirs(directory)) {
            throw new IOException("the file system did not create the directory");
        }
        return true;
    }

    private boolean move(Path source, Path target) throws IOException {
        try {
            if (!raw().rename(source, target)) {
                throw new IOException("the file system did not rename the file");
            }
            return true;
        } catch (IOException e) {
            // A rename can be a copy and a delete, so a failed one can leave a part of the file.
            Optional<Long> sourceLength = findLength(source);
            Optional<Long> targetLength = findLength(target);
            if (targetLength.isEmpty() || (sourceLength.isPresent() && !sourceLength.equals(targetLength))) {
                throw e;
            }
            return false;
        }
    }

    private Optional<Long> findLength(Path file) throws IOException {
        try {
            return Optional.of(raw().getFileStatus(file).getLen());
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /** Deletes files, and then the folders that this leaves empty. */
    void deleteFiles(Collection<String> names) {
        List<String> directories = getAncestors(names);
        ChangeValidator.requireNoSymbolicLink(this, directories);
        Parallel.map(
                names, PARALLEL_CALLS, name -> call("delete", resolve(name), () -> delete(fs, resolve(name), false)));
        directories.forEach(directory -> child(directory).deleteIfEmpty());
    }

    /** The directories that hold the relative {@code names}, each before its parent, and without the top one. */
    static List<String> getAncestors(Collection<String> names) {
        return names.stream()
                .flatMap(name -> Stream.iterate(parentOf(name), parent -> !parent.isEmpty(), Folder::parentOf))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    public void delete() {
        call("delete", path, () -> delete(raw(), path, true));
    }

    /** For leftovers that no reader sees, and that a later run deletes if this one cannot. */
    void deleteOrWarn() {
        try {
            delete();
        } catch (ProblemException e) {
            LoggerFactory.getLogger(Folder.class).warn(e.getMessage());
        }
    }

    /** Hadoop returns false both for a file that is gone already and for one that it could not delete. */
    private static boolean delete(FileSystem fs, Path target, boolean recursive) throws IOException {
        for (int attempt = 0; attempt < MAX_DELETE_ATTEMPTS; attempt++) {
            if (fs.delete(target, recursive) || !fs.exists(target)) {
                return true;
            }
        }
        throw new IOException("the file system did not delete it");
    }

    void deleteIfEmpty() {
        try {
            raw().delete(path, false);
        } catch (IOException notEmpty) {
            // The file system's refusal is the check: looking first would race with other writers.
        }
    }

    /** The folder part of a relative name, which is empty at the top. */
    static String parentOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    @Override
    public String toString() {
        return path.toString();
    }

    /** The name is no URI: a colon in it is plain text. */
    private Path resolve(String name) {
        return new Path(path, new Path(null, null, "./" + name));
    }

    private FileSystem raw() throws IOException {
        return fs instanceof LocalFileSystem ? new PlainDisk(hadoop) : fs;
    }

    private interface Call<T> {
        T call() throws IOException;
    }

    /** The local file system reports a full disk as an {@link FSError}. */
    private static <T> T call(String action, Path target, Call<T> call) {
        try {
            return call.call();
        } catch (IOException | FSError e) {
            throw new ProblemException(
                    Position.NONE,
                    "Cannot " + action + " " + target + ": " + SparkMessages.of(e)
                            + " Check the path, the job's permissions on it, and the free space.",
                    e);
        }
    }
}
