package io.github.gluesmith.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A user's project. It stays under target/it after the test, with the output of each build. */
public final class TestProject {

    private final Path directory;
    private final Map<String, String> environment = new HashMap<>();
    private boolean seesAwsSettings;
    private int builds;

    private TestProject(Path directory) {
        this.directory = directory;
    }

    /** An empty project, in place of any earlier one of that name. */
    public static TestProject named(String name) throws IOException {
        TestProject project = new TestProject(Maven.TARGET.resolve("it").resolve(name));
        project.delete("");
        // Keeps Maven from taking up the checkout's own .mvn folder.
        Files.createDirectories(project.path(".mvn"));
        return project;
    }

    /**
     * The POM of com.example:{@code artifactId}:1.0, which declares the plugin.
     *
     * @param inProject more elements of {@code <project>}, such as properties and dependencies
     * @param inPlugin more elements of the plugin's declaration, such as configuration and executions
     */
    public static String pom(String artifactId, String inProject, String inPlugin) {
        return """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <parent>
                    <groupId>com.example</groupId>
                    <artifactId>parent</artifactId>
                    <version>1.0</version>
                    <relativePath/>
                  </parent>
                  <artifactId>%s</artifactId>
                  %s
                  <build>
                    <plugins>
                      <plugin>
                        <groupId>io.github.gluesmith</groupId>
                        <artifactId>glue-maven-plugin</artifactId>
                        %s
                      </plugin>
                    </plugins>
                  </build>
                </project>
                """.formatted(artifactId, inProject, inPlugin);
    }

    public Path path(String relative) {
        return directory.resolve(relative);
    }

    public String read(String relative) throws IOException {
        return Files.readString(path(relative));
    }

    /** The lines of the text files that a reader of {@code folder} would see. */
    public List<String> dataLines(String folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Files.createDirectories(path(folder)))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!path(folder).relativize(file).toString().matches("[_.].*")) {
                    lines.addAll(Files.readAllLines(file));
                }
            }
        }
        return lines;
    }

    public TestProject write(String relative, String text) throws IOException {
        Files.createDirectories(path(relative).getParent());
        Files.writeString(path(relative), text);
        return this;
    }

    /** Copies a file, or a folder with all that it holds. */
    public TestProject copy(Path source, String relative) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = path(relative).resolve(source.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return this;
    }

    public TestProject delete(String relative) throws IOException {
        if (Files.exists(path(relative))) {
            try (Stream<Path> files = Files.walk(path(relative))) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return this;
    }

    /** Sets an environment variable for the builds that follow, or with null removes it. */
    public TestProject env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Lets the builds that follow see the developer's AWS settings, which they otherwise don't. */
    public TestProject withOwnAwsSettings() {
        seesAwsSettings = true;
        return this;
    }

    public Build mvn(String... arguments) throws IOException, InterruptedException {
        try (RunningBuild build = start(arguments)) {
            return build.finish();
        }
    }

    /** Runs Maven, and once it has printed {@code sign}, ends it with a signal, as Ctrl-C does. */
    public Build mvnInterruptedAt(String sign, String... arguments) throws IOException, InterruptedException {
        try (RunningBuild build = start(arguments)) {
            build.until(sign);
            build.process().destroy();
            return build.finish();
        }
    }

    public RunningBuild start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(Maven.command());
        command.addAll(List.of(arguments));
        builds++;
        Path log = path("build-" + builds + ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        prepare(builder.environment());
        return new RunningBuild(builder.start(), log);
    }

    private void prepare(Map<String, String> variables) {
        variables.keySet().removeIf(name -> name.startsWith("MAVEN_"));
        // One warm-up makes each of the many builds that follow seconds quicker.
        variables.remove("CI");
        if (!seesAwsSettings) {
            variables.keySet().removeIf(name -> name.startsWith("AWS_"));
            variables.put("AWS_EC2_METADATA_DISABLED", "true");
            variables.put("AWS_CONFIG_FILE", path("aws-config").toString());
            variables.put("AWS_SHARED_CREDENTIALS_FILE", path("aws-credentials").toString());
        }
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        environment.forEach((name, value) -> variables.compute(name, (key, old) -> value));
    }
}
