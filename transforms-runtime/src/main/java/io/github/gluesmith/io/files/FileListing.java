package io.github.gluesmith.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** Finds the data files below a source's path. */
final class FileListing {

    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

    /** The depth of the part of the path that has no wildcard. Only names below it hide files or give columns. */
    private final long baseDepth;

    private final Map<String, SourceFile> found = new TreeMap<>();

    private FileListing(Path base) {
        // Hadoop's own depth counts a closing slash as one more name.
        baseDepth = names(base).count();
    }

    static List<SourceFile> of(Configuration hadoop, String text) {
        try {
            Path given = new Path(text);
            FileSystem fs = given.getFileSystem(hadoop);
            Path path = fs.makeQualified(given);
            Path base = beforeWildcards(path);
            if (base.equals(path) || fs.exists(path)) {
                return new FileListing(path).add(fs, path).files();
            }
            FileStatus[] matches = fs.globStatus(path);
            if (matches == null || matches.length == 0) {
                throw new MissingPathException(text);
            }
            FileListing listing = new FileListing(base);
            for (FileStatus match : matches) {
                if (match.isFile()) {
                    listing.add(match);
                } else if (!listing.hides(match.getPath())) {
                    listing.add(fs, match.getPath());
                }
            }
            return listing.files();
        } catch (FileNotFoundException | NoSuchFileException e) {
            throw new MissingPathException(text);
        } catch (IOException | IllegalArgumentException e) {
            throw unlistable(text, e);
        }
    }

    static List<SourceFile> ofLocal(java.nio.file.Path path) {
        java.nio.file.Path absolute = path.toAbsolutePath().normalize();
        try {
            return new FileListing(hadoopPath(absolute)).walk(absolute).files();
        } catch (NoSuchFileException e) {
            throw new MissingPathException(path.toString());
        } catch (IOException e) {
            throw unlistable(path.toString(), e);
        }
    }

    /** One file with bytes whose name is {@code wanted}. It lists no more than it takes to find it. */
    static Optional<SourceFile> anyBelow(Configuration hadoop, Path folder, Predicate<String> wanted) {
        try {
            FileSystem fs = folder.getFileSystem(hadoop);
            return new FileListing(fs.makeQualified(folder)).any(fs, folder, wanted);
        } catch (IOException e) {
            throw unlistable(folder.toString(), e);
        }
    }

    private Optional<SourceFile> any(FileSystem fs, Path folder, Predicate<String> wanted) throws IOException {
        try {
            RemoteIterator<FileStatus> entries = fs.listStatusIterator(folder);
            while (found.isEmpty() && entries.hasNext()) {
                FileStatus entry = entries.next();
                if (entry.isDirectory() && !hides(entry.getPath())) {
                    any(fs, entry.getPath(), wanted);
                } else if (wanted.test(entry.getPath().getName()) && entry.getLen() > 0) {
                    add(entry);
                }
            }
            return found.values().stream().findFirst();
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    private FileListing add(FileSystem fs, Path path) throws IOException {
        if ("file".equals(path.toUri().getScheme())) {
            return walk(new File(path.toUri().getPath()).toPath());
        }
        RemoteIterator<LocatedFileStatus> files = fs.listFiles(path, true);
        while (files.hasNext()) {
            add(files.next());
        }
        return this;
    }

    /** Hadoop's own local listing starts a process for each file, to learn its permissions. */
    private FileListing walk(java.nio.file.Path start) throws IOException {
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(java.nio.file.Path folder, BasicFileAttributes attributes) {
                return hides(hadoopPath(folder)) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(java.nio.file.Path file, BasicFileAttributes attributes) {
                add(
                        hadoopPath(file),
                        attributes.size(),
                        attributes.lastModifiedTime().toMillis());
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(java.nio.file.Path file, IOException e) throws IOException {
                boolean hasJustGone = e instanceof NoSuchFileException && !file.equals(start);
                return hasJustGone || hides(hadoopPath(file))
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, e);
            }
        });
        return this;
    }

    private void add(FileStatus file) {
        add(file.getPath(), file.getLen(), file.getModificationTime());
    }

    private void add(Path file, long length, long modified) {
        if (hides(file)) {
            return;
        }
        Map<String, String> partitions = new LinkedHashMap<>();
        for (String folder : namesBelowBase(file.getParent())) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                String value = folder.substring(equals + 1);
                partitions.put(
                        unescape(folder.substring(0, equals)),
                        value.equals(SourceFiles.NULL_PARTITION) ? "" : unescape(value));
            }
        }
        found.put(file.toString(), new SourceFile(file, length, modified, Collections.unmodifiableMap(partitions)));
    }

    private List<SourceFile> files() {
        return List.copyOf(found.values());
    }

    /** Hadoop's conventions: {@code _id=7} is a partition, not a hidden name. */
    private boolean hides(Path path) {
        return namesBelowBase(path).stream()
                .anyMatch(name -> name.startsWith(".")
                        || (name.startsWith("_") && !name.contains("="))
                        || SourceFiles.HIDDEN_SUFFIXES.stream().anyMatch(name::endsWith));
    }

    private List<String> namesBelowBase(Path path) {
        return names(path).skip(baseDepth).toList();
    }

    private static Stream<String> names(Path path) {
        return Arrays.stream(path.toUri().getPath().split("/")).filter(name -> !name.isEmpty());
    }

    private static Path beforeWildcards(Path path) {
        Path base = path;
        for (Path part = path; !part.isRoot(); part = part.getParent()) {
            if (part.getName().chars().anyMatch(c -> "*?[{".indexOf(c) >= 0)) {
                base = part.getParent();
            }
        }
        return base;
    }

    private static Path hadoopPath(java.nio.file.Path local) {
        return new Path("file", null, local.toAbsolutePath().toString());
    }

    private static String unescape(String name) {
        return ESCAPES.matcher(name)
                .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
    }

    private static ProblemException unlistable(String path, Exception cause) {
        return new ProblemException(
                Position.NONE,
                "Cannot list '" + path + "': " + cause + ". Check the path and the permission to read it.",
                cause);
    }
}
