package io.github.gluesmith.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** A run of Maven that has not ended yet. */
public final class RunningBuild implements AutoCloseable {

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final Process maven;
    private final Path log;
    private int seen;

    RunningBuild(Process maven, Path log) {
        this.maven = maven;
        this.log = log;
    }

    Process process() {
        return maven;
    }

    /** What is printed from the last call up to {@code sign}, or else to the end of the build. */
    public String until(String sign) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        while (output().indexOf(sign, seen) < 0 && !maven.waitFor(50, TimeUnit.MILLISECONDS)) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("The build hangs. See " + log);
            }
        }
        String all = output();
        int start = seen;
        seen = all.indexOf(sign, start) < 0 ? all.length() : all.indexOf(sign, start) + sign.length();
        return all.substring(start, seen);
    }

    Build finish() throws IOException, InterruptedException {
        if (!maven.waitFor(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
            throw new AssertionError("The build hangs. See " + log);
        }
        return new Build(maven.exitValue(), output());
    }

    @Override
    public void close() {
        maven.destroyForcibly();
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }
}
