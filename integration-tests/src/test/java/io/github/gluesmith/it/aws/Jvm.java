package io.github.gluesmith.it.aws;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Starts the JVMs that the tests need beside their own. */
public final class Jvm {

    private Jvm() {}

    /** The home of a JDK 17, as Glue has, if {@code GLUESMITH_JDK17} names one. */
    public static final Optional<Path> JDK_17 =
            Optional.ofNullable(System.getenv("GLUESMITH_JDK17")).map(Path::of);

    static final Path CURRENT_JDK = Path.of(System.getProperty("java.home"));

    /** A quick-starting JVM that sees none of the developer's AWS or Spark settings. */
    static ProcessBuilder with(Path javaHome, List<String> arguments) {
        String java = javaHome.resolve("bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.matches("(AWS|SPARK|HADOOP)_.*"));
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        return builder;
    }

    /** A new folder under target/it, where it stays for a look after a failure. */
    static Path folder(String name) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(Path.of(System.getProperty("it.target"), "it")), name);
    }
}
