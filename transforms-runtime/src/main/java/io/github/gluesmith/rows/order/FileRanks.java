package io.github.gluesmith.rows.order;

import static io.github.gluesmith.rows.spark.Udfs.udf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.lit;

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The place of each row's file among the files of a scan, sorted by path. */
public final class FileRanks {

    private FileRanks() {}

    /** A BIGINT from 0 up, for a Dataset that one of Spark's file readers gave. */
    public static Column of(Dataset<Row> scan) {
        String[] paths = paths(scan).toArray(String[]::new);
        if (paths.length <= 1) {
            return lit(0L);
        }
        return udf(new Lookup(paths), DataTypes.LongType)
                .asNonNullable()
                .apply(scan.metadataColumn("_metadata").getField("file_path").cast(DataTypes.BinaryType));
    }

    /** The files of a scan in order of rank, as Hadoop spells their paths. */
    public static List<String> paths(Dataset<Row> scan) {
        return Arrays.stream(scan.inputFiles()).map(FileRanks::decoded).sorted().toList();
    }

    /** Spark gives paths as URIs, with one slash or three after {@code file:}. */
    private static String decoded(String uri) {
        return new Path(URI.create(uri)).toString();
    }

    /** Takes bytes, which Spark hands over as they are, where it would decode a string for every row. */
    private static final class Lookup implements UDF1<byte[], Long> {

        private static final long serialVersionUID = 1L;

        @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
        private record Ranked(byte[] uri, Long rank) {}

        private final String[] paths;

        /** Rows come file by file, so nearly every call asks what the one before it did. */
        private transient @Nullable Ranked last;

        Lookup(String[] paths) {
            this.paths = paths;
        }

        @Override
        public Long call(byte[] bytes) {
            Ranked known = last;
            if (known == null || !Arrays.equals(known.uri(), bytes)) {
                String uri = new String(bytes, UTF_8);
                long rank = Arrays.binarySearch(paths, decoded(uri));
                if (rank < 0) {
                    throw new IllegalStateException("Spark read " + uri + ", which is not among its input files");
                }
                known = new Ranked(bytes, rank);
                last = known;
            }
            return known.rank();
        }
    }
}
