package io.github.gluesmith.plugin.maven;

import io.github.gluesmith.plugin.fork.Jdk;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/**
 * Chooses the engine's Java as the compiler plugin chooses its own.
 *
 * @param requirements the {@code jdkToolchain} setting
 */
public record Toolchains(ToolchainManager manager, MavenSession session, Map<String, String> requirements) {

    private static final String JDK = "jdk";

    /** The toolchain that meets the requirements if there are any, else the build's if it can run Spark, else Maven's JDK. */
    Jdk jdkFor(GlueVersion glue) throws IOException {
        if (requirements.isEmpty()) {
            Toolchain buildToolchain = manager.getToolchainFromBuildContext(JDK, session);
            Jdk jdk = buildToolchain == null ? Jdk.current() : jdkOf(buildToolchain);
            return jdk.canRun(glue) ? jdk : Jdk.current();
        }
        Jdk jdk = jdkOf(manager.getToolchains(session, JDK, requirements).stream()
                .findFirst()
                .orElseThrow(() -> new ProblemException("No JDK in toolchains.xml matches jdkToolchain " + requirements
                        + ". Add one to ~/.m2/toolchains.xml, or change the setting.")));
        jdk.requireCanRun(glue);
        return jdk;
    }

    private static Jdk jdkOf(Toolchain toolchain) throws IOException {
        String executable = toolchain.findTool("java");
        if (executable == null) {
            throw new ProblemException(
                    "The toolchain " + toolchain + " has no bin/java. Mend its jdkHome in toolchains.xml.");
        }
        return Jdk.at(Path.of(executable));
    }
}
