package io.github.gluesmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** A user's Maven project, made anew below the current folder. */
public final class Project {

    public static final String VERSION = System.getProperty("gluesmith.version");

    /** What {@code glue:bundle} writes, from the project's folder. */
    public static final String BUNDLE = "target/project-1.0-glue.jar";

    private final Path folder;

    private Project(Path folder) {
        this.folder = folder;
    }

    public static Project empty(String name) throws IOException {
        Path folder = Path.of("projects", name).toAbsolutePath();
        FileUtils.deleteDirectory(folder.toFile());
        // Keeps Maven from taking up the checkout's own .mvn folder.
        Files.createDirectories(folder.resolve(".mvn"));
        return new Project(folder);
    }

    public static Project withPlugin(String name) throws IOException {
        return empty(name).write("pom.xml", resource(Project.class, "pom.xml").replace("@version@", VERSION));
    }

    /** The project that an earlier process made. */
    public static Project existing(String name) {
        return new Project(Path.of("projects", name).toAbsolutePath());
    }

    public static String resource(Class<?> beside, String name) throws IOException {
        return IOUtils.toString(requireNonNull(beside.getResource(name)), UTF_8);
    }

    public Path path(String file) {
        return folder.resolve(file);
    }

    public Project write(String file, String text) throws IOException {
        FileUtils.write(path(file).toFile(), text, UTF_8);
        return this;
    }

    public String read(String file) throws IOException {
        return Files.readString(path(file));
    }

    public Project delete(String subfolder) throws IOException {
        FileUtils.deleteDirectory(path(subfolder).toFile());
        return this;
    }

    /** Builds with a connection, so that timed builds can do without. */
    public void download(String... goals) throws IOException {
        run(Stream.concat(Stream.of("mvn", "-B"), Stream.of(goals)).toArray(String[]::new));
    }

    /** The seconds of a build that succeeds. */
    public double build(String... arguments) throws IOException {
        return seconds(maven(arguments), (status, output) -> status == 0);
    }

    /** The seconds of a build that fails with {@code message}. */
    public double fail(String message, String... arguments) throws IOException {
        return seconds(maven(arguments), (status, output) -> status != 0 && output.contains(message));
    }

    /** The seconds of another program that succeeds. */
    public double run(String... command) throws IOException {
        return seconds(program(List.of(command)), (status, output) -> status == 0);
    }

    public ProcessBuilder maven(String... arguments) {
        return program(Stream.concat(Stream.of("mvn", "-B", "-o"), Stream.of(arguments))
                .toList());
    }

    private ProcessBuilder program(List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().remove("CI");
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        return builder;
    }

    private static double seconds(ProcessBuilder builder, BiPredicate<Integer, String> asExpected) throws IOException {
        long start = System.nanoTime();
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.onExit().join().exitValue();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!asExpected.test(status, output)) {
            throw new IllegalStateException(builder.command() + " ended unexpectedly:\n" + output);
        }
        return seconds;
    }
}
