package io.github.gluesmith.engine.spark;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.sink.Folder;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Paths on this machine, in the forms that the runtime reads and writes. */
public final class LocalFiles {

    private LocalFiles() {}

    public static Folder folder(SparkSession spark, Path folder) {
        return Folder.at(spark.sparkContext().hadoopConfiguration(), new org.apache.hadoop.fs.Path(folder.toUri()));
    }

    public static SourceFiles list(SparkSession spark, Path fileOrFolder) {
        return SourceFiles.list(spark.sparkContext().hadoopConfiguration(), fileOrFolder);
    }
}
