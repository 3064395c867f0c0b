package io.github.gluesmith.io.text;

import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.ProblemException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/**
 * The lines of a file that start at a byte from {@code start} up to {@code end}.
 *
 * @param name the file as messages name it
 */
public record Split(Path path, String name, long start, long end) implements Serializable {

    public static Split whole(SourceFile file) {
        return new Split(file.path(), file.name(), 0, Long.MAX_VALUE);
    }

    /** Names a line, counted from the start of this split. */
    public String line(long number) {
        return start == 0 ? "line " + number : "line " + number + " after byte " + start;
    }

    /** The failure of the whole file, where records can no longer be told apart. */
    public ProblemException failure(long line, String message) {
        return new ProblemException("Cannot read " + name + ", " + line(line) + ". " + message);
    }
}
