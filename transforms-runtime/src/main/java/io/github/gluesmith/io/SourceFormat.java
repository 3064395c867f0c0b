package io.github.gluesmith.io;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A way to read a source's files. */
public interface SourceFormat {

    /** For a {@link Format}, the value of {@code format} in a job file, which is also the name of Spark's writer. */
    String name();

    /** The options that a source may have for this format. */
    List<Argument<?>> readOptions();

    /**
     * Opens a source. This reads no more than it takes to know the columns.
     *
     * @param files at least one file
     * @param schema the declared columns, if any
     * @throws ProblemException if the files can't be read as this format, or lack a column
     */
    Format.Scan read(SparkSession spark, SourceFiles files, Optional<StructType> schema, Arguments options);

    /** The files that a real run finds at a source's {@code path}. */
    default SourceFiles list(Configuration hadoop, String path) {
        return SourceFiles.list(hadoop, path);
    }

    /** What the source keeps of rows that stand for it, wherever they come from. */
    default Format.Scan narrow(Format.Scan scan) {
        return scan;
    }
}
