package io.github.gluesmith.io.files;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Looks into many files from the driver, which for a header or footer is quicker than a Spark job. */
public final class FileHeads {

    private static final int THREADS = 16;

    private FileHeads() {}

    /** What {@code look} finds in each file, in the files' order. The failure of the earliest file is thrown. */
    public static <T> Map<SourceFile, T> read(SourceFiles files, Function<SourceFile, Optional<T>> look) {
        List<SourceFile> filled =
                files.files().stream().filter(file -> file.length() > 0).toList();
        Iterator<Optional<T>> found = Parallel.map(filled, THREADS, look).iterator();
        Map<SourceFile, T> heads = new LinkedHashMap<>();
        filled.forEach(file -> found.next().ifPresent(head -> heads.put(file, head)));
        return heads;
    }
}
