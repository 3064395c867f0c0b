package io.github.gluesmith.plugin.bundle;

import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** A jar or a folder of classes, under its Maven coordinates. */
public record Library(String groupId, String artifactId, String version, Path file) {

    /** Takes a file of a library, with the name that it has in a jar. */
    @FunctionalInterface
    interface Visitor {
        void visit(String name, Path file) throws IOException;
    }

    /** What describes a jar as a whole, and would be false of the bundle, and what file managers leave behind. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("(?i)META-INF/([^/]+\\.(SF|DSA|RSA|EC)|SIG-[^/]+|INDEX\\.LIST|MANIFEST\\.MF"
                    + "|maven/.*)|(META-INF/versions/\\d+/)?module-info\\.class|(.*/)?\\.DS_Store");

    /** The coordinates without the version. */
    public String key() {
        return groupId + ":" + artifactId;
    }

    @Override
    public String toString() {
        return key() + ":" + version;
    }

    /** Visits the files that belong in a bundle, by name. A jar gives the same as the folder that it was made of. */
    void forEachFile(Visitor visitor) throws IOException {
        if (Files.isDirectory(file)) {
            walk(file, visitor);
            return;
        }
        try (FileSystem jar = FileSystems.newFileSystem(file)) {
            walk(jar.getPath("/"), visitor);
        } catch (ZipException | ProviderNotFoundException e) {
            throw unreadable(e);
        }
    }

    ProblemException unreadable(Exception cause) {
        return new ProblemException(
                Position.NONE,
                "Cannot use " + file + ", which is no readable jar. Delete it, so that Maven fetches it again.",
                cause);
    }

    private static void walk(Path root, Visitor visitor) throws IOException {
        Map<String, Path> files = new TreeMap<>();
        for (Path path : FileTrees.filesAt(root)) {
            files.put(root.relativize(path).toString().replace(File.separatorChar, '/'), path);
        }
        for (Map.Entry<String, Path> entry : files.entrySet()) {
            if (!LEFT_OUT.matcher(entry.getKey()).matches()) {
                visitor.visit(entry.getKey(), entry.getValue());
            }
        }
    }
}
