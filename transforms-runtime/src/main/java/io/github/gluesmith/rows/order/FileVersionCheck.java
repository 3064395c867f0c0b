package io.github.gluesmith.rows.order;

import io.github.gluesmith.rows.spark.Udfs;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.SerializableConfiguration;

/** Fails a later pass over a user's Parquet files if one was replaced, as its row numbers then mean other rows. */
public final class FileVersionCheck implements UDF1<Long, Long> {

    private static final long serialVersionUID = 1L;

    private final Broadcast<SerializableConfiguration> hadoop;
    private final List<String> paths;
    private final List<String> expectedVersions;

    /** Each task has its own copy, and reads file by file. */
    private int verifiedRank = -1;

    private FileVersionCheck(
            Broadcast<SerializableConfiguration> hadoop, List<String> paths, List<String> expectedVersions) {
        this.hadoop = hadoop;
        this.paths = paths;
        this.expectedVersions = expectedVersions;
    }

    /** Records the current versions of the files of {@code scan}. It is empty if the session alone cannot access them. */
    public static Optional<FileVersionCheck> capture(Dataset<Row> scan) {
        Configuration hadoop = scan.sparkSession().sessionState().newHadoopConf();
        List<String> paths = FileRanks.paths(scan);
        try {
            List<String> versions = paths.parallelStream()
                    .map(path -> readVersion(hadoop, path))
                    .toList();
            JavaSparkContext context =
                    JavaSparkContext.fromSparkContext(scan.sparkSession().sparkContext());
            return Optional.of(
                    new FileVersionCheck(context.broadcast(new SerializableConfiguration(hadoop)), paths, versions));
        } catch (UncheckedIOException e) {
            return Optional.empty();
        }
    }

    /** The value of {@code rowNumber}, from {@link ParquetRowNumbers}, if its file is unchanged. */
    public Column verify(Column rowNumber) {
        return Udfs.udf(this, DataTypes.LongType).asNonNullable().apply(rowNumber);
    }

    @Override
    public Long call(Long rowNumber) {
        int rank = (int) (rowNumber >> ParquetRowNumbers.ROW_BITS);
        if (rank != verifiedRank) {
            if (!readVersion(hadoop.value().value(), paths.get(rank)).equals(expectedVersions.get(rank))) {
                throw new ProblemException(paths.get(rank) + " was modified after its duplicates were found. "
                        + "Read the Dataset again, and apply the transform again.");
            }
            verifiedRank = rank;
        }
        return rowNumber;
    }

    private static String readVersion(Configuration hadoop, String file) {
        try {
            Path path = new Path(file);
            FileStatus status = path.getFileSystem(hadoop).getFileStatus(path);
            return status.getLen() + " " + status.getModificationTime();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
