package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.bundle.Library;
import io.github.gluesmith.plugin.fork.ClassArchives;
import io.github.gluesmith.plugin.fork.EnginePool;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.fork.Launch;
import io.github.gluesmith.plugin.glue.GlueVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;

/** Gets one goal its engines. */
public final class Launcher {

    private final MavenSession session;
    private final Libraries libraries;
    private final Toolchains toolchains;
    private final List<String> jvmArguments;
    private final ClassArchives archives;
    private final Path logFolder;
    private final Consumer<String> log;
    private final Map<GlueVersion, Launch> withSpark = new HashMap<>();
    private Start start = Start.WITHOUT_SPARK;

    public Launcher(
            MavenSession session,
            Libraries libraries,
            Toolchains toolchains,
            List<String> jvmArguments,
            ClassArchives archives,
            Path logFolder,
            Consumer<String> log) {
        this.session = session;
        this.libraries = libraries;
        this.toolchains = toolchains;
        this.jvmArguments = jvmArguments;
        this.archives = archives;
        this.logFolder = logFolder;
        this.log = log;
    }

    /** Tells that the goal will need Spark for {@code versions}, and sets the first starting. */
    void startSpark(Collection<GlueVersion> versions, boolean smallSamples, Start purpose) throws IOException {
        start = purpose;
        for (GlueVersion version : new LinkedHashSet<>(versions)) {
            withSpark.put(version, launch(version, smallSamples));
        }
        if (!versions.isEmpty()) {
            pool().start(need(versions.iterator().next()));
        }
    }

    /** Sets an engine starting that will be asked nothing that needs Spark. */
    void start(GlueVersion version) throws IOException {
        pool().start(need(version));
    }

    Engines engines(ModuleCode code) {
        return version -> pool().client(need(version), code.forEngine(version), log);
    }

    /** Makes the next start quicker, for each Spark that this goal has used. */
    void warmUp() throws IOException {
        for (Launch launch : withSpark.values()) {
            // Modules that are built in parallel would otherwise each make the same archive.
            synchronized (pool()) {
                archives.ensure(launch, log);
            }
        }
    }

    /** The files that tell this plugin, and the Java and jars of this goal's engines, from any other. */
    List<Path> files() {
        Stream<Path> ofEngines = withSpark.values().stream()
                .flatMap(launch -> Stream.concat(Stream.of(launch.jdk().releaseFile()), launch.classPath().stream()));
        return Stream.concat(Stream.of(libraries.pluginJar()), ofEngines).toList();
    }

    /** The settings that choose the engine's JVM. */
    List<Object> settings() throws IOException {
        return List.of(toolchains.jdkFor(GlueVersion.DEFAULT).executable(), jvmArguments);
    }

    private EnginePool pool() {
        return BuildState.of(session).engines();
    }

    private EnginePool.Need need(GlueVersion version) throws IOException {
        Launch started = withSpark.get(version);
        return new EnginePool.Need(
                started == null ? launch(version, true) : started,
                archives,
                start,
                logFolder.resolve("engine-" + version.label() + ".log"));
    }

    /** Spark comes first, as on Glue. */
    private Launch launch(GlueVersion version, boolean smallSamples) throws IOException {
        List<Path> classPath = Stream.concat(libraries.spark(version).stream(), libraries.engine().stream())
                .map(Library::file)
                .distinct()
                .toList();
        return new Launch(toolchains.jdkFor(version), jvmArguments, classPath, smallSamples);
    }
}
