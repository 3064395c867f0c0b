package io.github.gluesmith.it.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import scala.tools.nsc.MainClass;

/** Does what Glue does for a run: fetches the script and jars, compiles the script, and runs it on Spark. */
final class GlueWorker implements Runnable {

    private static final String UNCAUGHT = "Exception in thread \"main\" ";

    /** Arguments that Glue acts on itself, and that never reach the script. */
    private static final Set<String> KEPT_BACK = Set.of("--job-language", "--class", "--extra-jars");

    private final StandInRuns.Run run;
    private final URI glue;
    private volatile String uncaught = "The driver ended with an error";

    GlueWorker(StandInRuns.Run run, URI glue) {
        this.glue = glue;
        this.run = run;
    }

    @Override
    public void run() {
        try {
            if (execute(run.arguments()) == 0) {
                run.succeed();
            } else {
                run.end("FAILED", uncaught);
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            run.end("FAILED", "LAUNCH ERROR | " + e);
        }
    }

    private int execute(Map<String, String> arguments) throws IOException, InterruptedException {
        if (!"scala".equals(arguments.get("--job-language"))
                || !run.job.at("/Command/Name").asText().equals("glueetl")) {
            throw new IOException("The script would be run as Python");
        }
        List<Path> classPath = new ArrayList<>();
        if (arguments.getOrDefault("--datalake-formats", "").contains("iceberg")) {
            classPath.add(SparkOnS3.ICEBERG);
        }
        for (String jar : arguments.get("--extra-jars").split(",", -1)) {
            classPath.add(download(jar));
        }
        classPath.add(compile(download(run.job.at("/Command/ScriptLocation").asText()), classPath));
        Process driver = new SparkOnS3(S3Server.endpoint())
                .withCatalogAt(glue)
                .running(classPath, arguments.get("--class"), commandLine(arguments))
                .start();
        Thread output = new Thread(() -> driver.inputReader(UTF_8).lines().forEach(run::output));
        output.start();
        driver.errorReader(UTF_8).lines().forEach(this::logError);
        output.join();
        return driver.waitFor();
    }

    private void logError(String line) {
        run.error(line);
        if (line.startsWith(UNCAUGHT)) {
            uncaught = "Exception in User Class: " + line.substring(UNCAUGHT.length());
        }
    }

    /** The job's arguments among Glue's own, in no useful order. */
    private List<String> commandLine(Map<String, String> arguments) {
        List<List<String>> options = new ArrayList<>(List.of(
                List.of("--JOB_NAME", run.job.path("Name").asText()),
                List.of("--JOB_ID", "j_0123456789abcdef"),
                List.of("--JOB_RUN_ID", run.id),
                List.of("--job-bookmark-option", "job-bookmark-disable"),
                List.of("--internal-lib-urls", "https://libraries.invalid/glue.zip?signature=a%3D&b"),
                List.of("--tenant-internal", "glue"),
                List.of("--enable-metrics")));
        arguments.forEach((key, value) -> {
            if (!KEPT_BACK.contains(key)) {
                options.add(List.of(key, value));
            }
        });
        Collections.shuffle(options, new Random(1));
        return options.stream().flatMap(List::stream).toList();
    }

    private static Path compile(Path script, List<Path> jars) throws IOException {
        Path classes = Jvm.folder("script-");
        String[] command = {"-classpath", SparkOnS3.classPath(jars), "-d", classes.toString(), script.toString()};
        if (!new MainClass().process(command)) {
            throw new IOException("Compilation of the script failed");
        }
        return classes;
    }

    private static Path download(String location) throws IOException {
        URI uri = URI.create(location);
        String key = uri.getPath().substring(1);
        Path file = Jvm.folder("download-").resolve(key.substring(key.lastIndexOf('/') + 1));
        Clients.s3(S3Server.endpoint())
                .getObject(get -> get.bucket(uri.getHost()).key(key), file);
        return file;
    }
}
