package io.github.gluesmith.it.aws;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** S3Mock, a real S3 server that honours conditional writes, in a JVM of its own on loopback. */
public final class S3Server {

    /** The ID of the one KMS key that exists. */
    public static final String KMS_KEY = "1234abcd-12ab-34cd-56ef-1234567890ab";

    private static final Pattern STARTED = Pattern.compile("Tomcat started on port (\\d+) \\(http\\)");
    private static final URI ENDPOINT = start();

    private S3Server() {}

    /** The one server of this test run, which is started on first use and ends with the tests. */
    public static URI endpoint() {
        return ENDPOINT;
    }

    private static URI start() {
        try {
            Path folder = Jvm.folder("s3-");
            Path log = folder.resolve("server.log");
            Process server = Jvm.with(
                            Jvm.CURRENT_JDK,
                            List.of(
                                    "-Djava.io.tmpdir=" + folder,
                                    "-jar",
                                    System.getProperty("it.s3mock"),
                                    "--spring.main.sources=" + S3Server.class.getResource("/s3mock-loopback.xml"),
                                    "--spring.main.allow-bean-definition-overriding=true",
                                    "--com.adobe.testing.s3mock.store.validKmsKeys=arn:aws:kms:us-east-1:123456789012:key/"
                                            + KMS_KEY,
                                    "--server.ssl.enabled=false",
                                    "--server.address=127.0.0.1",
                                    "--server.port=0"))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
            while (!server.waitFor(200, TimeUnit.MILLISECONDS)) {
                Matcher started = STARTED.matcher(Files.readString(log));
                if (started.find()) {
                    return URI.create("http://127.0.0.1:" + started.group(1));
                }
            }
            throw new IllegalStateException("S3Mock ended. See " + log);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot start S3Mock", e);
        }
    }
}
