package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.cache.MachineCache;
import io.github.gluesmith.plugin.fork.ClassArchives;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.jobs.JobFolder;
import io.github.gluesmith.plugin.maven.BuildState;
import io.github.gluesmith.plugin.maven.Compilation;
import io.github.gluesmith.plugin.maven.Launcher;
import io.github.gluesmith.plugin.maven.Libraries;
import io.github.gluesmith.plugin.maven.Lifecycle;
import io.github.gluesmith.plugin.maven.ModuleBuild;
import io.github.gluesmith.plugin.maven.Toolchains;
import io.github.gluesmith.spec.job.Extension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that can use the module's classes and the local engine, through {@link #module()}. */
abstract class EngineMojo extends GlueMojo {

    /**
     * Picks the JDK on which Spark checks and runs jobs from toolchains.xml, as in <code>&lt;version&gt;17&lt;/version&gt;</code>. Default:
     * the build's toolchain, else the JDK that runs Maven.
     */
    @Parameter
    private Map<String, String> jdkToolchain = Map.of();

    /** More arguments for the JVM in which Spark checks and runs jobs, with spaces between them. <code>-Xmx8g</code> gives it more memory. Default: none. */
    @Parameter(property = "glue.jvmArgs")
    private @Nullable String jvmArgs;

    /**
     * Packages of the project's libraries to move, with commas between them, as in <code>com.google.common</code>. The
     * project's code then uses its own version of a library that Glue also has. Default: none.
     */
    @Parameter(property = "glue.relocate")
    private @Nullable String relocate;

    /** The folder for the caches that all projects share, which may be deleted at any time. Default: <code>.cache/gluesmith</code> in Maven's local repository. */
    @Parameter(property = "glue.cacheDirectory")
    private @Nullable String cacheDirectory;

    /** Whether to spend under a minute, once on a machine, on archiving Spark's classes, which makes later runs seconds quicker. It never happens where the environment variable <code>CI</code> is set. */
    @Parameter(property = "glue.warmUp", defaultValue = "true")
    private boolean warmUp = true;

    @Inject
    private RepositorySystem repositories;

    @Inject
    private ToolchainManager toolchains;

    @Inject
    private LifecycleExecutor planner;

    @Inject
    private BuildPluginManager plugins;

    private @Nullable ModuleBuild module;

    final ModuleBuild module() throws IOException {
        if (module == null) {
            module = new ModuleBuild(
                    project,
                    new Compilation(lifecycle(), project, execution),
                    libraries(),
                    launcher(),
                    settings().list("relocate", relocate),
                    console());
        }
        return module;
    }

    /** Engines with the code in a {@code bundle} that was built earlier, or else with none of the module's. */
    final Engines enginesWith(Optional<Path> bundle, Collection<Extension> extensions) throws IOException {
        return module().enginesWith(bundle, extensions);
    }

    /** Passes over this module, but compiles it if the goal will want its classes in a later one. */
    final void passOver(String reason) throws IOException {
        getLog().info("Skipping " + reason + ".");
        if (!isAggregate(project)
                && session.getProjectDependencyGraph().getDownstreamProjects(project, true).stream()
                        .anyMatch(EngineMojo::hasJobs)) {
            module().compileForOthers();
        }
    }

    @Override
    final void afterSuccess() throws IOException {
        // A build server is likely to throw the result away.
        if (module != null && settings().flag("warmUp", warmUp) && System.getenv("CI") == null) {
            module.warmUp();
        }
    }

    final Libraries libraries() {
        return new Libraries(
                repositories,
                session,
                project,
                execution.getMojoDescriptor().getPluginDescriptor(),
                cache().classPaths());
    }

    final Lifecycle lifecycle() {
        return new Lifecycle(planner, plugins, session);
    }

    final Path workDirectory() {
        return ModuleBuild.workDirectory(project);
    }

    static boolean hasJobs(MavenProject module) {
        return !isAggregate(module) && jobFolder(module).hasJobs();
    }

    static boolean isAggregate(MavenProject module) {
        return module.getPackaging().equals("pom");
    }

    static JobFolder jobFolder(MavenProject module) {
        return new JobFolder(module.getBasedir().toPath());
    }

    private Launcher launcher() throws IOException {
        return new Launcher(
                session,
                libraries(),
                new Toolchains(toolchains, session, jdkToolchain),
                settings().text("jvmArgs", jvmArgs).stream()
                        .flatMap(Pattern.compile("\\s+")::splitAsStream)
                        .toList(),
                new ClassArchives(cache().classArchives()),
                hasPom() ? workDirectory() : BuildState.of(session).scratchFolder(),
                getLog()::info);
    }

    private MachineCache cache() {
        return new MachineCache(file("cacheDirectory", cacheDirectory)
                .orElse(Path.of(session.getLocalRepository().getBasedir(), ".cache", "gluesmith")
                        .toAbsolutePath()));
    }
}
