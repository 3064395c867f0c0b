package io.github.gluesmith.io.files;

import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The files of one format that a sink holds already. There can be millions, so they are listed only on demand. */
public final class EarlierFiles {

    /** The files of one Spark write differ only in what surrounds this id. */
    private static final Pattern WRITE = Pattern.compile("part-\\d+-([-\\p{XDigit}]{36})[-.]c\\d+\\..*");

    private final Configuration hadoop;
    private final Path folder;
    private final Pattern names;
    private final SourceFile first;

    private EarlierFiles(Configuration hadoop, Path folder, Pattern names, SourceFile first) {
        this.hadoop = hadoop;
        this.folder = folder;
        this.names = names;
        this.first = first;
    }

    /** The files below {@code folder} that end in the name of {@code format}, or in that and a compression's, if any do. */
    public static Optional<EarlierFiles> below(Configuration hadoop, Path folder, String format) {
        Pattern names = Pattern.compile(".*\\." + Pattern.quote(format) + "(\\.gz|\\.bz2)?");
        return FileListing.anyBelow(hadoop, folder, names.asMatchPredicate())
                .map(first -> new EarlierFiles(hadoop, folder, names, first));
    }

    /** The one that took the least listing to find. */
    public SourceFile first() {
        return first;
    }

    /** Lists them all, and gives one file of each write, the latest first. */
    public List<SourceFile> oneOfEachWrite() {
        Set<String> writes = new HashSet<>();
        return FileListing.of(hadoop, folder.toString()).stream()
                .filter(file -> file.length() > 0
                        && names.matcher(file.path().getName()).matches())
                .filter(file -> writes.add(writeOf(file)))
                .sorted(Comparator.comparingLong(SourceFile::modified).reversed())
                .toList();
    }

    private static String writeOf(SourceFile file) {
        Matcher name = WRITE.matcher(file.path().getName());
        return name.matches() ? name.group(1) : file.name();
    }
}
