package io.github.gluesmith.it.aws;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.it.Build;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Stock Spark in a JVM of its own, on {@link Jvm#JDK_17} if there is one, whose s3:// paths lead through S3A to one endpoint. */
public final class SparkOnS3 {

    /** The tests' libraries without Gluesmith's own, so that a bundle must bring all that it needs. */
    public static final List<String> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar"))
            .filter(
                    entry -> !Path.of(entry)
                            .getFileName()
                            .toString()
                            .matches(
                                    "(transforms-runtime|local-engine|glue-maven-plugin|snakeyaml-engine|extension|iceberg|libphonenumber|aws-encryption-sdk)-.*"))
            .toList();

    /** Glue 5.1's. */
    public static final Path ICEBERG = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.contains("iceberg-spark-runtime"))
            .map(Path::of)
            .findFirst()
            .orElseThrow();

    private final URI endpoint;

    private final Map<String, String> moreSettings;
    private final Map<String, String> environment;

    public SparkOnS3(URI endpoint) {
        this(endpoint, Map.of(), Map.of());
    }

    private SparkOnS3(URI endpoint, Map<String, String> moreSettings, Map<String, String> environment) {
        this.endpoint = endpoint;
        this.moreSettings = moreSettings;
        this.environment = environment;
    }

    /** This Spark with more settings, given without "spark.", which may name classes of the tests for the driver. */
    public SparkOnS3 withTestClasses(Map<String, String> settings, Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return new SparkOnS3(endpoint, settings, all);
    }

    /** This Spark, whose jobs' own SDK clients find Glue at {@code glue}. */
    SparkOnS3 withCatalogAt(URI glue) {
        return withTestClasses(
                moreSettings,
                Map.of(
                        "AWS_REGION", Clients.REGION,
                        "AWS_ACCESS_KEY_ID", Clients.KEY,
                        "AWS_SECRET_ACCESS_KEY", Clients.KEY,
                        "AWS_ENDPOINT_URL", glue.toString(),
                        "AWS_ENDPOINT_URL_S3", endpoint.toString()));
    }

    /** The settings with which the test's own JVM reaches the endpoint through S3A. */
    public Configuration hadoopConfiguration() {
        Configuration hadoop = new Configuration();
        settings(Path.of(System.getProperty("it.target")))
                .forEach((key, value) -> hadoop.set(key.replaceFirst("^hadoop\\.", ""), value));
        return hadoop;
    }

    /** Runs {@code spark-submit BUNDLE ARGUMENTS} to its end. */
    public Build submit(Path bundle, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = submitting(bundle, arguments);
        Path log = builder.redirectOutput().file().toPath();
        return new Build(builder.start().waitFor(), Files.readString(log));
    }

    /** The same command, for a test that starts or kills it itself. All output goes to spark.log in its directory. */
    public ProcessBuilder submitting(Path bundle, String... arguments) throws IOException {
        List<String> all = new ArrayList<>(
                List.of("--master", moreSettings.getOrDefault("master", "local[2]"), bundle.toString()));
        if (moreSettings.containsKey("jars")) {
            all.addAll(0, List.of("--jars", moreSettings.get("jars")));
        }
        all.addAll(List.of(arguments));
        List<Path> testClasses =
                loadsTestClasses() ? List.of(Path.of(System.getProperty("it.target"), "test-classes")) : List.of();
        ProcessBuilder builder = running(testClasses, "org.apache.spark.deploy.SparkSubmit", all);
        return builder.redirectErrorStream(true).redirectOutput(new File(builder.directory(), "spark.log"));
    }

    /** A driver that runs {@code mainClass}, with {@code extraClassPath} behind Spark's own jars. */
    public ProcessBuilder running(List<Path> extraClassPath, String mainClass, List<String> arguments)
            throws IOException {
        Path folder = Jvm.folder("spark-");
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("it.spark.options").strip().split("\\s+")));
        command.addAll(List.of("-Xmx1g", "-Djava.io.tmpdir=" + folder));
        Map<String, String> settings = new HashMap<>(settings(folder));
        settings.putAll(moreSettings);
        settings.forEach((key, value) -> command.add("-Dspark." + key + "=" + value));
        command.add(mainClass);
        command.addAll(arguments);
        // The tests' own classes are Java 25 bytecode.
        Path javaHome = loadsTestClasses() ? Jvm.CURRENT_JDK : Jvm.JDK_17.orElse(Jvm.CURRENT_JDK);
        ProcessBuilder builder = Jvm.with(javaHome, command).directory(folder.toFile());
        builder.environment().put("CLASSPATH", classPath(extraClassPath));
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        builder.environment().putAll(environment);
        return builder;
    }

    private boolean loadsTestClasses() {
        return moreSettings.values().stream().anyMatch(value -> value.startsWith(Build.class.getPackageName()));
    }

    static String classPath(List<Path> extra) {
        return Stream.concat(CLASS_PATH.stream(), extra.stream().map(Path::toString))
                .collect(joining(File.pathSeparator));
    }

    private Map<String, String> settings(Path folder) {
        return Map.ofEntries(
                Map.entry("master", "local[2]"),
                Map.entry("app.name", "integration-test"),
                Map.entry("ui.enabled", "false"),
                Map.entry("driver.host", "127.0.0.1"),
                Map.entry("sql.shuffle.partitions", "4"),
                Map.entry("hadoop.fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem"),
                Map.entry("hadoop.fs.s3a.endpoint", endpoint.toString()),
                Map.entry("hadoop.fs.s3a.endpoint.region", Clients.REGION),
                Map.entry("hadoop.fs.s3a.path.style.access", "true"),
                // The only type that Glue 5's Hadoop has.
                Map.entry("hadoop.fs.s3a.input.stream.type", "classic"),
                Map.entry("hadoop.fs.s3a.buffer.dir", folder.toString()),
                Map.entry("hadoop.fs.s3a.access.key", Clients.KEY),
                Map.entry("hadoop.fs.s3a.secret.key", Clients.KEY),
                Map.entry(
                        "hadoop.fs.s3a.aws.credentials.provider",
                        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"));
    }
}
