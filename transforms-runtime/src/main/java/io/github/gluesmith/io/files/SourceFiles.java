package io.github.gluesmith.io.files;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The data files of one source, fixed when the run starts.
 *
 * @param files sorted by path
 */
public record SourceFiles(List<SourceFile> files) {

    /** The value in the name of a partition directory that stands for null. */
    public static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    /** Listings skip names with these suffixes, which mark a directory on S3 and a partial copy. */
    public static final List<String> HIDDEN_SUFFIXES = List.of("_$folder$", "._COPYING_");

    /**
     * One data file.
     *
     * @param partitions the {@code name=value} folders between the source's path and the file, outermost first; an
     *     empty value stands for null
     */
    public record SourceFile(Path path, long length, long modified, Map<String, String> partitions) {

        /** The file as messages and error records name it. */
        public String name() {
            return Hints.escapeControlCharacters(
                    "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString());
        }
    }

    public SourceFiles {
        files = List.copyOf(files);
    }

    /**
     * The files at a Hadoop URI: a file, a folder with all below it, or a glob. Names below it that start with {@code _}
     * or {@code .} are left out.
     *
     * @throws ProblemException if there is nothing at the path, or it can't be listed
     */
    public static SourceFiles list(Configuration hadoop, String path) {
        return new SourceFiles(FileListing.of(hadoop, path));
    }

    /** As {@link #list(Configuration, String)}, for a local file or folder whose name is never read as a glob. */
    public static SourceFiles list(Configuration hadoop, java.nio.file.Path path) {
        return new SourceFiles(FileListing.ofLocal(path));
    }
}
