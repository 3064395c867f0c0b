package io.github.gluesmith.io.files;

import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.spec.ProblemException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** Detects a source file that was replaced during a run, so that two passes may have read different versions of it. */
public final class FileVersions {

    private FileVersions() {}

    /** Fails if a file's length or modification time is no longer as listed. A deleted file has no other version. */
    public static void requireUnchanged(Configuration hadoop, SourceFiles files) {
        FileHeads.read(files, file -> {
            if (hasChanged(hadoop, file)) {
                throw new ProblemException(file.name() + " was modified while the run was reading it, so the result "
                        + "could mix two versions. No sink was changed. Rerun the job once the file is complete.");
            }
            return Optional.empty();
        });
    }

    private static boolean hasChanged(Configuration hadoop, SourceFile file) {
        try {
            FileSystem fileSystem = file.path().getFileSystem(hadoop);
            FileStatus status = fileSystem.getFileStatus(file.path());
            return status.getLen() != file.length() || !isSameTime(status.getModificationTime(), file.modified());
        } catch (FileNotFoundException e) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An object store rounds a status to seconds, up or down, while its listing can have milliseconds. */
    private static boolean isSameTime(long statusMillis, long listedMillis) {
        return statusMillis % 1000 == 0 ? Math.abs(statusMillis - listedMillis) < 1000 : statusMillis == listedMillis;
    }
}
