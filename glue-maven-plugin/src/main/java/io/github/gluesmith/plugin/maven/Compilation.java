package io.github.gluesmith.plugin.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/**
 * Brings a module's classes up to date for a goal that is called alone. Forking the lifecycle would repeat it for each
 * bound goal; this runs the phases up to {@code process-classes} once, and only if the build hasn't.
 */
public final class Compilation {

    private static final String COMPILE = "compile";

    private final Lifecycle lifecycle;
    private final MavenProject project;
    private final MojoExecution goal;

    private boolean isFresh;
    private boolean sourcesHaveChanged;
    private boolean hasOutput;

    /** A {@code goal} that wants classes must declare {@code requiresDependencyResolution = COMPILE_PLUS_RUNTIME}. */
    public Compilation(Lifecycle lifecycle, MavenProject project, MojoExecution goal) {
        this.lifecycle = lifecycle;
        this.project = project;
        this.goal = goal;
    }

    /** Whether the goal may want classes at all. */
    boolean isPossible() {
        return Artifact.SCOPE_COMPILE_PLUS_RUNTIME.equals(
                goal.getMojoDescriptor().getDependencyResolutionRequired());
    }

    /** Makes the next call of {@link #freshClasses} look again, as files have changed while the build runs. */
    void forget(boolean sourcesChanged) {
        isFresh = false;
        sourcesHaveChanged |= sourcesChanged;
    }

    /** The folder of the module's classes, if it has any. The compiler plugin decides whether a source has changed. */
    Optional<Path> freshClasses() throws IOException {
        if (!isPossible()) {
            throw new IllegalStateException(goal.getGoal() + " must ask Maven to resolve its dependencies");
        }
        Path classes = Path.of(project.getBuild().getOutputDirectory());
        if (!isFresh) {
            refresh(classes);
            isFresh = true;
            sourcesHaveChanged = false;
        }
        return Optional.of(classes).filter(folder -> hasOutput);
    }

    private void refresh(Path classes) throws IOException {
        ModuleSources sources = sources();
        boolean hasCode = mayGenerateCode() || sources.hasCode();
        // A module of job files alone never waits for the compiler plugin to load.
        hasOutput = hasCode || sources.hasResources();
        boolean hadStale = new StaleResources(
                        sources.baseDirectory(),
                        project.getResources(),
                        Path.of(project.getBuild().getDirectory()),
                        classes)
                .delete(mayGenerateCode());
        // A deleted file may have been an annotation processor's, written in an IDE. Only compiling brings it back.
        boolean startOver = hadStale && !mayGenerateCode();
        if (startOver) {
            sources.deleteCompiledClasses(classes);
        }
        if (hasOutput && (startOver || !project.hasLifecyclePhase(COMPILE) || sourcesHaveChanged)) {
            for (MojoExecution step : lifecycle.plan("process-classes")) {
                if (!isOurs(step.getPlugin())) {
                    lifecycle.execute(step);
                }
            }
        }
        if (!hasCode) {
            sources.deleteCompiledClasses(classes);
        }
        // Without this folder, the jar plugin warns a module of job files alone that its plain jar is empty.
        Files.createDirectories(classes);
        // This also makes Maven give later modules these classes, and not a jar that was once installed.
        project.addLifecyclePhase(COMPILE);
    }

    private ModuleSources sources() {
        Path base = project.getBasedir().toPath();
        return new ModuleSources(
                base,
                project.getCompileSourceRoots().stream()
                        .map(base::resolve)
                        .filter(root -> !root.startsWith(project.getBuild().getDirectory()))
                        .toList(),
                project.getResources().stream()
                        .map(Resource::getDirectory)
                        .map(base::resolve)
                        .toList());
    }

    /** Whether the POM binds any plugin but ours, the enforcer and those of its packaging. */
    private boolean mayGenerateCode() {
        return project.getBuildPlugins().stream()
                .filter(plugin -> !isOurs(plugin) && !plugin.getArtifactId().equals("maven-enforcer-plugin"))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .anyMatch(execution -> !execution.getId().startsWith("default-"));
    }

    private boolean isOurs(Plugin plugin) {
        return plugin.getKey().equals(goal.getPlugin().getKey());
    }
}
