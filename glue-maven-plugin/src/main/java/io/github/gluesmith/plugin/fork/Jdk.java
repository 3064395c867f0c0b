package io.github.gluesmith.plugin.fork;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Java installation that an engine could run on.
 *
 * @param version the feature release, such as 17
 */
public record Jdk(Path executable, int version) {

    private static final Pattern FEATURE_RELEASE = Pattern.compile("\"(?:1\\.)?(\\d{1,3})");

    /** The Java that runs Maven. */
    public static Jdk current() {
        return new Jdk(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                Runtime.version().feature());
    }

    /** The Java whose launcher is {@code executable}, with the version that its {@code release} file states. */
    public static Jdk at(Path executable) throws IOException {
        Path file = executable.toRealPath().resolveSibling("../release").normalize();
        Properties release = new Properties();
        if (Files.isRegularFile(file)) {
            try (InputStream bytes = Files.newInputStream(file)) {
                release.load(bytes);
            }
        }
        Matcher version = FEATURE_RELEASE.matcher(release.getProperty("JAVA_VERSION", ""));
        if (!version.lookingAt()) {
            throw new ProblemException("Cannot tell the version of " + executable + ", as " + file
                    + " states none. Point the toolchain's jdkHome at a whole JDK.");
        }
        return new Jdk(executable, Integer.parseInt(version.group(1)));
    }

    /** The file that states its exact version. */
    public Path releaseFile() {
        return executable.resolveSibling("../release").normalize();
    }

    public boolean canRun(GlueVersion glue) {
        return version >= glue.java();
    }

    public void requireCanRun(GlueVersion glue) {
        if (!canRun(glue)) {
            throw new ProblemException("""
                    Cannot run Spark %s (Glue %s) on Java %s, at %s. Set jdkToolchain to version %s or later, \
                    or remove that setting to use the JDK that runs Maven.""".formatted(glue.spark(), glue.label(), version, executable, glue.java()));
        }
    }
}
