package io.github.gluesmith.plugin.fork;

import io.github.gluesmith.engine.protocol.EngineJvm;
import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.cache.Shelf;
import io.github.gluesmith.plugin.files.Fingerprint;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Class-data-sharing archives, from which a JVM maps Spark's classes into memory in place of loading each. */
public record ClassArchives(Shelf shelf) {

    private static final int ENDED_BY_SIGNAL = 128;

    /** The archive for this JDK and these very jars, if one has been made. */
    Optional<Path> find(Launch launch) throws IOException {
        return shelf.find(key(launch)).filter(archive -> archive.toFile().length() > 0);
    }

    /** Recent JVMs would move the archive to a random address, which means touching every page of it. */
    static Launch using(Path archive, Launch launch) {
        return launch.adding(
                "-XX:SharedArchiveFile=" + archive, "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0");
    }

    /** Makes the archive, unless it is there or cannot be. */
    public void ensure(Launch launch, Consumer<String> log) throws IOException {
        String key = key(launch);
        if (launch.classPath().stream().allMatch(Files::isRegularFile)
                && shelf.find(key).isEmpty()) {
            shelf.put(key, draft -> {
                log.accept("Warming up, once for this JDK, Spark and Gluesmith. It takes under a minute, and "
                        + "makes later runs seconds quicker. To leave it out, set -Dglue.warmUp=false.");
                return make(launch, draft, log);
            });
        }
    }

    /** An empty file notes that this JVM makes no archive, so that it isn't tried in every build. */
    private static Path make(Launch launch, Path draft, Consumer<String> log) throws IOException {
        Path classList = draft.resolve("classes.txt");
        Path archive = draft.resolve("classes.jsa");
        Launch plain = new Launch(launch.jdk(), List.of(), launch.classPath(), true);
        try (EngineProcess engine = EngineProcess.start(
                plain.adding("-XX:DumpLoadedClassList=" + classList),
                List.of(EngineJvm.MAIN_CLASS, Start.FOR_RUNS.name()),
                draft.resolve("rehearsal.log"))) {
            Rehearsal.perform(engine.client(List.of(), progress -> {}), draft);
        }
        Launch dump = plain.adding(
                "-Xshare:dump", "-XX:SharedClassListFile=" + classList, "-XX:SharedArchiveFile=" + archive);
        List<String> tethered = new ArrayList<>(List.of(EngineJvm.TETHER_MAIN_CLASS));
        tethered.addAll(dump.command(draft.resolve("dump.args"), List.of()));
        Process process = new ProcessBuilder(plain.command(draft.resolve("tether.args"), tethered))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        int status = process.onExit().join().exitValue();
        if (status > ENDED_BY_SIGNAL) {
            throw new IOException("The warm-up was interrupted");
        } else if (status == 0 && Files.exists(archive)) {
            // The JVM leaves it read-only, which would keep Windows from ever deleting it.
            archive.toFile().setWritable(true);
            return archive;
        }
        log.accept("This JVM could not archive its classes. Runs work as before.");
        return Files.createFile(draft.resolve("none"));
    }

    private static String key(Launch launch) throws IOException {
        // The JVM itself passes over an archive unless this file is as it was.
        File modules = launch.jdk().releaseFile().resolveSibling("lib/modules").toFile();
        return new Fingerprint()
                .texts(modules, modules.length(), modules.lastModified())
                .files(launch.classPath())
                .finish();
    }
}
