package io.github.gluesmith.plugin.fork;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.engine.protocol.EngineJvm;
import io.github.gluesmith.engine.protocol.Java17Options;
import io.github.gluesmith.plugin.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How to start an engine.
 *
 * @param jvmArguments the user's own, which win over ours
 * @param classPath Spark and the engine. A module's code comes with each request.
 * @param forSmallSamples whether to trade speed on many rows for a quick start
 */
public record Launch(Jdk jdk, List<String> jvmArguments, List<Path> classPath, boolean forSmallSamples) {

    /** What Spark's own launcher opens. */
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.io",
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.ref",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.util.calendar");

    /** Glue's JVM has these, and results can depend on them. */
    private static final List<String> AS_ON_GLUE =
            List.of("-Dfile.encoding=UTF-8", "-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US");

    private static final List<String> FOR_SPARK =
            List.of("--enable-native-access=ALL-UNNAMED", "-Dio.netty.tryReflectionSetAccessible=true");

    /** The first JDK that warns of Spark's use of {@code sun.misc.Unsafe}. */
    private static final int UNSAFE_WARNING_VERSION = 24;

    /** With only the quick compiler, the JVM would shrink its code cache to 48 MB, which a long-lived Spark fills. */
    private static final List<String> FOR_SMALL_SAMPLES = List.of(
            "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m", "-D" + EngineJvm.SMALL_SAMPLES + "=true");

    Launch adding(String... more) {
        return new Launch(
                jdk, Stream.concat(Stream.of(more), jvmArguments.stream()).toList(), classPath, forSmallSamples);
    }

    /** Adds the agent that restores Java 17's results, for an engine that runs in the directory of {@code log}. */
    Launch withJava17Agent(Path log) throws IOException {
        if (jdk.version() < Java17Options.MIN_JDK_VERSION) {
            return this;
        }
        String jarName = log.getFileName().toString().replace(".log", "") + "-agent.jar";
        return adding(Java17Options.writeAgentJar(FileTrees.createParent(log).resolve(jarName)));
    }

    boolean isSameJvmAs(Launch other) {
        return equals(new Launch(other.jdk, other.jvmArguments, other.classPath, forSmallSamples));
    }

    /** Writes the JVM's arguments to {@code argumentFile}, as Spark's class path is too long for a command line. */
    List<String> command(Path argumentFile, List<String> program) throws IOException {
        List<String> lines = arguments().map(Launch::quoted).toList();
        // The launcher reads the file in the system's encoding.
        Files.write(argumentFile, lines, Charset.forName(System.getProperty("native.encoding")));
        return Stream.concat(
                        Stream.of(jdk.executable().toString(), "@" + argumentFile.toAbsolutePath()), program.stream())
                .toList();
    }

    private Stream<String> arguments() {
        List<String> arguments = new ArrayList<>(forSmallSamples ? FOR_SMALL_SAMPLES : List.of());
        // A JVM that is told of two collectors doesn't start.
        if (jvmArguments.stream().noneMatch(argument -> argument.matches("-XX:\\+Use\\w+GC"))) {
            arguments.add(forSmallSamples ? "-XX:+UseSerialGC" : "-XX:+UseParallelGC");
        }
        OPENED_PACKAGES.forEach(name -> arguments.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        arguments.addAll(FOR_SPARK);
        if (jdk.version() >= UNSAFE_WARNING_VERSION) {
            arguments.add("--sun-misc-unsafe-memory-access=allow");
        }
        arguments.addAll(AS_ON_GLUE);
        if (jdk.version() >= Java17Options.MIN_JDK_VERSION) {
            arguments.addAll(Java17Options.COMMON_OPTIONS);
        }
        arguments.addAll(jvmArguments);
        arguments.add("-classpath");
        arguments.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
        return arguments.stream();
    }

    private static String quoted(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
