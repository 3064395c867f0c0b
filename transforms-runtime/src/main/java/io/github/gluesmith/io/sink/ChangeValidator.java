package io.github.gluesmith.io.sink;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.sink.CommitPlan.Change;
import io.github.gluesmith.spec.ProblemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses, before the commit, a change that would delete files outside its sink or is certain to fail after it. */
final class ChangeValidator {

    private ChangeValidator() {}

    static void validateChange(Folder sink, Change change) {
        List<String> deleteDirectories = Folder.getAncestors(change.deletes());
        requireNoSymbolicLink(sink, deleteDirectories);
        Parallel.map(
                        deleteDirectories,
                        Folder.PARALLEL_CALLS,
                        name -> Optional.of(name).filter(any -> new SinkLog(sink.child(name)).exists()))
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .ifPresent(name -> {
                    throw new ProblemException(
                            "Sink '" + change.name() + "' would delete the files in " + sink.child(name)
                                    + ", which is another sink or a job's state. Give one of them another path. If nothing "
                                    + "writes there any more and its files may be replaced, delete "
                                    + sink.child(name).child(SinkLog.ROOT) + ".");
                });
        Stream.concat(
                        deleteDirectories.stream(),
                        Folder.getAncestors(change.moves().values()).stream())
                .forEach(name -> requireWritableDirectory(sink.child(name)));
    }

    /** A file below a symbolic link lies outside the sink. A link to a file is harmless, as only the link is deleted. */
    static void requireNoSymbolicLink(Folder sink, List<String> directories) {
        for (String name : directories) {
            if (sink.child(name).findLocalPath().filter(Files::isSymbolicLink).isPresent()) {
                throw new ProblemException("Cannot replace the files below " + sink.child(name)
                        + ": it is a symbolic link, so they are outside the sink. Remove the link.");
            }
        }
    }

    /** Refuses a local {@code directory} that cannot be created or written, which Hadoop reports without a cause. */
    static void requireCreatable(Folder directory) {
        directory
                .findLocalPath()
                .flatMap(path -> Stream.iterate(path, Objects::nonNull, java.nio.file.Path::getParent)
                        .filter(ancestor -> Files.exists(ancestor, LinkOption.NOFOLLOW_LINKS))
                        .findFirst())
                .ifPresent(ancestor -> requireWritableDirectory(directory.other("file:" + ancestor)));
    }

    private static void requireWritableDirectory(Folder directory) {
        directory
                .findLocalPath()
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .ifPresent(path -> {
                    if (!Files.isDirectory(path)) {
                        throw new ProblemException(
                                "Cannot publish to " + directory + ": it is not a directory. Move or delete it.");
                    }
                    if (!Files.isWritable(path)) {
                        throw new ProblemException("Cannot publish to " + directory
                                + ": the directory is not writable. Give the job's user write permission.");
                    }
                });
    }
}
