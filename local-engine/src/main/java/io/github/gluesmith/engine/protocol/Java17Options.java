package io.github.gluesmith.engine.protocol;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** The JVM options with which a newer JDK computes the same values as Glue's Java 17. */
public final class Java17Options {

    /** The JDK whose internals the agent and the intrinsics' names are written for. */
    public static final int MIN_JDK_VERSION = 25;

    /**
     * For every JVM, also one that writes a class archive. The agent implies {@code java.instrument}, and an archive is
     * only fully used with the modules it was written with. The two intrinsics differ from Java 17 in the last bit.
     */
    public static final List<String> COMMON_OPTIONS = List.of(
            "--add-modules=java.instrument", "-XX:+UnlockDiagnosticVMOptions", "-XX:DisableIntrinsic=_dtanh,_dcbrt");

    private static final String AGENT_CLASS = "io.github.gluesmith.engine.compat.Java17Agent";

    private Java17Options() {}

    /**
     * Writes {@code jar} with only a manifest, as the agent's classes are on the engine's class path. A JVM that writes
     * a class archive must not load the agent.
     *
     * @return the option that loads the agent in a JVM whose working directory contains {@code jar}. The path is
     *     relative because {@code -javaagent} ends it at the first {@code =}.
     */
    public static String writeAgentJar(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.putValue("Premain-Class", AGENT_CLASS);
        attributes.putValue("Can-Redefine-Classes", "true");
        try (OutputStream output = Files.newOutputStream(jar)) {
            new JarOutputStream(output, manifest).close();
        }
        return "-javaagent:" + jar.getFileName();
    }
}
