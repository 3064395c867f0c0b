package io.github.gluesmith.io.sink;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one task attempt has written. It is the name of an empty marker file, so that one listing gives them all. */
record TaskManifest(int task, int attempt, long rowCount, long fileCount, long byteCount) {

    private static final Pattern NAME =
            Pattern.compile("(\\d+)-(\\d+)\\.rows-(\\d+)\\.files-(\\d+)\\.bytes-(\\d+)\\.done");

    static Optional<TaskManifest> parse(String fileName) {
        Matcher name = NAME.matcher(fileName);
        return name.matches()
                ? Optional.of(new TaskManifest(
                        Integer.parseInt(name.group(1)),
                        Integer.parseInt(name.group(2)),
                        Long.parseLong(name.group(3)),
                        Long.parseLong(name.group(4)),
                        Long.parseLong(name.group(5))))
                : Optional.empty();
    }

    /** The name of the directory that a task attempt writes its files to. */
    static String getDirectoryName(int task, int attempt) {
        return task + "-" + attempt;
    }

    String getFileName() {
        return getDirectoryName(task, attempt) + ".rows-" + rowCount + ".files-" + fileCount + ".bytes-" + byteCount
                + ".done";
    }
}
