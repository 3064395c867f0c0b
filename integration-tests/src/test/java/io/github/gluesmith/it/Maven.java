package io.github.gluesmith.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Maven that runs these tests, with a local repository of its own that holds the plugin as it was just built. */
public final class Maven {

    public static final String VERSION = property("it.version");
    public static final Path CHECKOUT = Path.of(property("it.checkout")).normalize();

    public static final boolean OFFLINE = property("it.maven.network").equals("offline=true");
    static final Path TARGET = Path.of(property("it.target"));

    private static final Path REPOSITORY = TARGET.resolve("it-repository");
    static final Path CACHE = REPOSITORY.resolve(".cache/gluesmith");
    private static final Path SETTINGS = TARGET.resolve("it-settings.xml");

    /** Each module's folder, by its artifact's name. */
    private static final Map<String, String> MODULES = Map.of(
            "transforms-runtime", "transforms-runtime",
            "extension-phone", "extensions/phone",
            "extension-crypto", "extensions/crypto",
            "extension-catalog", "extensions/catalog",
            "local-engine", "local-engine",
            "extension-iceberg", "extensions/iceberg",
            "glue-maven-plugin", "glue-maven-plugin");

    static {
        try {
            install();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Maven() {}

    /** The command that starts a build, up to its goals. */
    static List<String> command() {
        Path launcher = Path.of(property("it.maven.home"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn");
        List<String> command = new ArrayList<>(List.of(launcher.toString(), "-B", "-ntp", "-Dstyle.color=never"));
        command.addAll(List.of("-Dmaven.repo.local=" + REPOSITORY, "--global-settings", SETTINGS.toString()));
        // Maven logs a warning if a mirror refuses its optional index of a repository's groups.
        command.add("-Daether.remoteRepositoryFilter.prefixes=false");
        String userSettings = property("it.maven.settings");
        if (Files.exists(Path.of(userSettings))) {
            command.addAll(List.of("--settings", userSettings));
        }
        if (OFFLINE) {
            command.addAll(List.of("--offline", "-Daether.offline.protocols=file"));
        }
        return command;
    }

    private static void install() throws IOException {
        Files.copy(CHECKOUT.resolve("pom.xml"), installed("gluesmith-parent", ".pom"), REPLACE_EXISTING);
        Files.copy(CHECKOUT.resolve("extensions/pom.xml"), installed("gluesmith-extensions", ".pom"), REPLACE_EXISTING);
        Files.copy(CHECKOUT.resolve("aws-clients/pom.xml"), installed("aws-clients", ".pom"), REPLACE_EXISTING);
        for (String module : MODULES.keySet()) {
            Path folder = CHECKOUT.resolve(MODULES.get(module));
            Path jar = installed(module, ".jar");
            Files.copy(folder.resolve("target").resolve(jar.getFileName()), jar, REPLACE_EXISTING);
            Files.copy(folder.resolve("pom.xml"), installed(module, ".pom"), REPLACE_EXISTING);
        }
        Path parent = Files.createDirectories(REPOSITORY.resolve("com/example/parent/1.0"));
        Files.writeString(
                parent.resolve("parent-1.0.pom"), resource("/parent-pom.xml").replace("@version@", VERSION));
        URI outerRepository = Path.of(property("it.maven.repository")).toUri();
        Files.writeString(SETTINGS, resource("/settings.xml").replace("@repository@", outerRepository.toString()));
    }

    private static Path installed(String artifactId, String extension) throws IOException {
        Path folder =
                REPOSITORY.resolve("io/github/gluesmith").resolve(artifactId).resolve(VERSION);
        return Files.createDirectories(folder).resolve(artifactId + "-" + VERSION + extension);
    }

    private static String resource(String name) throws IOException {
        try (InputStream bytes = Maven.class.getResourceAsStream(name)) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private static String property(String name) {
        return requireNonNull(System.getProperty(name), "Run these tests with mvn verify, which sets " + name);
    }
}
