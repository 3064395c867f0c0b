package io.github.gluesmith.benchmarks.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gluesmith.benchmarks.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running {@code mvn glue:watch}. */
final class Watch implements AutoCloseable {

    private static final Pattern TOTAL_BYTES = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

    private final Process maven;
    private final BufferedReader output;

    Watch(Project project) throws IOException {
        maven = project.maven("glue:watch").start();
        output = maven.inputReader(UTF_8);
        awaitResult();
    }

    /** The seconds until the result of a run has been printed. */
    double awaitResult() throws IOException {
        long start = System.nanoTime();
        for (String line = output.readLine(); line != null && !line.contains("ERROR"); line = output.readLine()) {
            if (line.contains("Watching")) {
                return (System.nanoTime() - start) / 1e9;
            }
        }
        throw new IllegalStateException("glue:watch failed");
    }

    /** The megabytes that Maven and the engine still reach after a full collection. */
    long liveMegabytes() throws IOException {
        long bytes = 0;
        for (ProcessHandle jvm :
                Stream.concat(Stream.of(maven.toHandle()), maven.descendants()).toList()) {
            Process histogram = new ProcessBuilder(List.of("jcmd", "" + jvm.pid(), "GC.class_histogram")).start();
            Matcher total =
                    TOTAL_BYTES.matcher(new String(histogram.getInputStream().readAllBytes(), UTF_8));
            bytes += total.find() ? Long.parseLong(total.group(1)) : 0;
        }
        return bytes >> 20;
    }

    @Override
    public void close() {
        maven.destroy();
        maven.onExit().join();
    }
}
