package io.github.gluesmith.extension.iceberg;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.SparkSession;

/** Maps {@code fixture://lake/} to a local directory, because Iceberg metadata and commit plans store absolute paths. */
public final class FixtureFileSystem extends RawLocalFileSystem {

    static final String ROOT_URI = "fixture://lake";

    private static volatile File rootDirectory = new File("");

    /** Makes {@code directory} the root of this file system, and the warehouse of jobs and of SQL statements. */
    static void mountWarehouse(SparkSession spark, File directory) {
        rootDirectory = directory;
        spark.sparkContext().hadoopConfiguration().set("fs.fixture.impl", FixtureFileSystem.class.getName());
        spark.conf().set("spark.sql.catalog.gluesmith.warehouse", ROOT_URI);
        spark.conf().set("spark.sql.catalog.fixture", "org.apache.iceberg.spark.SparkCatalog");
        spark.conf().set("spark.sql.catalog.fixture.type", "hadoop");
        spark.conf().set("spark.sql.catalog.fixture.cache-enabled", "false");
        spark.conf().set("spark.sql.catalog.fixture.warehouse", ROOT_URI);
        spark.sql("USE fixture.db");
    }

    @Override
    public URI getUri() {
        return URI.create(ROOT_URI);
    }

    @Override
    public String getScheme() {
        return "fixture";
    }

    @Override
    public File pathToFile(Path path) {
        return new File(rootDirectory, path.toUri().getPath());
    }

    /** The superclass would return the local path of a file. */
    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        return pathToFile(path).isFile() ? new FileStatus[] {getFileStatus(path)} : super.listStatus(path);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus local = super.getFileStatus(path);
        return new FileStatus(
                local.getLen(),
                local.isDirectory(),
                1,
                local.getBlockSize(),
                local.getModificationTime(),
                makeQualified(path));
    }
}
