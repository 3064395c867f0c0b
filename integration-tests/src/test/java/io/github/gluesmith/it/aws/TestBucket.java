package io.github.gluesmith.it.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A new bucket, for one test. */
public final class TestBucket {

    private final S3Client s3;
    private final String name;

    /** Creates the bucket at {@code endpoint}, such as {@link S3Server#endpoint()}. */
    public TestBucket(URI endpoint) {
        this(Clients.s3(endpoint), "it-" + UUID.randomUUID());
    }

    public TestBucket(S3Client s3, String name) {
        this.s3 = s3;
        this.name = name;
        s3.createBucket(create -> create.bucket(name));
    }

    public String name() {
        return name;
    }

    public String uri() {
        return "s3://" + name;
    }

    public void put(String key, String text) {
        s3.putObject(put -> put.bucket(name).key(key), RequestBody.fromString(text));
    }

    public void put(String key, Path file) {
        s3.putObject(put -> put.bucket(name).key(key), file);
    }

    public void delete(String key) {
        s3.deleteObject(delete -> delete.bucket(name).key(key));
    }

    public byte[] bytes(String key) {
        return s3.getObjectAsBytes(get -> get.bucket(name).key(key)).asByteArray();
    }

    public List<S3Object> objects(String prefix) {
        return s3.listObjectsV2Paginator(list -> list.bucket(name).prefix(prefix)).contents().stream()
                .toList();
    }

    public List<String> keys(String prefix) {
        return objects(prefix).stream().map(S3Object::key).toList();
    }

    /** The lines of the text files that a reader of {@code folder} would see. */
    public List<String> lines(String folder) {
        return dataFiles(folder).stream()
                .flatMap(key -> new String(bytes(key), UTF_8).lines())
                .toList();
    }

    /** The rows of the Parquet files that a reader of {@code folder} would see. */
    public long parquetRows(String folder) throws IOException {
        Path copy = Jvm.folder("parquet-").resolve("part.parquet");
        long rows = 0;
        for (String key : dataFiles(folder)) {
            var file =
                    new org.apache.hadoop.fs.Path(Files.write(copy, bytes(key)).toUri());
            try (var reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, new Configuration()))) {
                rows += reader.getRecordCount();
            }
        }
        return rows;
    }

    private List<String> dataFiles(String folder) {
        return keys(folder).stream()
                .filter(key -> !key.endsWith("/") && !key.contains("/_") && !key.contains("/."))
                .toList();
    }
}
