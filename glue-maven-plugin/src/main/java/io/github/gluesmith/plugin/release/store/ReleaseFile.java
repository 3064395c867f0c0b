package io.github.gluesmith.plugin.release.store;

import io.github.gluesmith.plugin.files.Sha256;
import io.github.gluesmith.plugin.release.job.Owner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import software.amazon.awssdk.core.sync.RequestBody;

/** A file of a release. Its key holds the hash of its content, or its release's number, so it is never replaced. */
public record ReleaseFile(Bucket bucket, String key, String sha256, RequestBody content) {

    /** Glue has no Java job type: it compiles a Scala script, and this one only hands over to the bundle. */
    private static final String LAUNCHER = """
            // Written by Gluesmith. The job itself is in the jar that --extra-jars names.
            object %s {
              def main(args: Array[String]): Unit = io.github.gluesmith.run.JobMain.main(args)
            }
            """;

    private static final String LAUNCHER_FILE = "launcher.scala";

    public static final String LAUNCHER_CLASS = "GlueApp";

    public static ReleaseFile bundle(Bucket bucket, Owner owner, Path jar) {
        return of(bucket, owner, "bundle.jar", RequestBody.fromFile(jar));
    }

    public static ReleaseFile launcher(Bucket bucket, Owner owner) {
        return of(bucket, owner, LAUNCHER_FILE, RequestBody.fromString(LAUNCHER.formatted(LAUNCHER_CLASS)));
    }

    static ReleaseFile at(Bucket bucket, String key, RequestBody content) {
        return new ReleaseFile(bucket, key, sha256(content), content);
    }

    /** Glue's console saves an edited script over its file, so the key of this one doesn't vouch for its content. */
    boolean isScript() {
        return key.endsWith("/" + LAUNCHER_FILE);
    }

    public String uri() {
        return bucket.uri(key);
    }

    private static ReleaseFile of(Bucket bucket, Owner owner, String name, RequestBody content) {
        String hash = sha256(content);
        return new ReleaseFile(bucket, bucket.folderOf(owner) + hash + "/" + name, hash, content);
    }

    private static String sha256(RequestBody content) {
        try {
            return Sha256.of(content.contentStreamProvider().newStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
