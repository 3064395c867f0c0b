package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.console.Console;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.jobs.Settings;
import io.github.gluesmith.plugin.maven.OtherGoalException;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What every goal shares: its settings, skipping, and how a failure is told. */
abstract class GlueMojo extends AbstractMojo {

    private static final String WARNED = GlueMojo.class.getName() + ".warned ";

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    MojoExecution execution;

    /** Skips every goal of this plugin. To skip just one, set the property <code>glue.GOAL.skip</code>, as in <code>-Dglue.run.skip</code>. */
    @Parameter(property = "glue.skip", defaultValue = "false")
    private boolean skip;

    /** Does the goal's work. A {@link ProblemException} says that the user's project is wrong. */
    abstract void perform() throws IOException;

    /** What must be done before any class of the goal's work is loaded. */
    void prepare() throws IOException {}

    /** What can wait until the user has the goal's result. */
    void afterSuccess() throws IOException {}

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            String skipGoal = execution.getGoal() + ".skip";
            boolean skippedByPom = Boolean.parseBoolean(project.getProperties().getProperty("glue." + skipGoal));
            if (settings().flag("skip", skip) || settings().flag(skipGoal, skippedByPom)) {
                getLog().info("Skipping glue:" + execution.getGoal() + ", as asked.");
            } else {
                settings().refuseMisspelt(settingNames(), project.getProperties());
                prepare();
                perform();
                afterSuccess();
            }
        } catch (ProblemException e) {
            throw failure(e);
        } catch (OtherGoalException e) {
            e.rethrow();
        } catch (FileSystemException e) {
            // Its message is often no more than the path.
            throw new MojoExecutionException("Cannot read or write a file: " + e, e);
        } catch (IOException | UncheckedIOException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    final Settings settings() {
        Properties properties = new Properties();
        properties.putAll(project.getProperties());
        properties.putAll(session.getSystemProperties());
        return new Settings(session.getUserProperties(), properties);
    }

    final Console console() {
        return new Console(baseDirectory(), getLog()::info, this::warn, getLog()::error);
    }

    /** Prints a warning, unless an earlier goal of this build has. */
    void warn(String warning) {
        if (project.getContextValue(WARNED + warning) == null) {
            project.setContextValue(WARNED + warning, true);
            getLog().warn(warning);
        }
    }

    /** Prints the warnings, and fails on the errors. */
    final void report(Problems problems) {
        console().report(problems);
    }

    /** How to name {@code path} to the user. */
    final String fromModule(Path path) {
        return console().name(path);
    }

    /** The file that a setting names, from the module's folder. */
    final Optional<Path> file(String setting, @Nullable String configured) {
        return settings().text(setting, configured).map(baseDirectory()::resolve);
    }

    /** A goal that needs no project may be called in a folder without one. */
    final boolean hasPom() {
        return project.getFile() != null;
    }

    final Path baseDirectory() {
        return hasPom() ? project.getBasedir().toPath() : Path.of(session.getExecutionRootDirectory());
    }

    /** What may follow "glue." in a property: any goal's parameter, or a goal, as in glue.run.skip. */
    private Set<String> settingNames() {
        Set<String> names = new TreeSet<>();
        for (MojoDescriptor goal :
                execution.getMojoDescriptor().getPluginDescriptor().getMojos()) {
            names.add(goal.getGoal());
            goal.getParameters().stream()
                    .filter(parameter -> parameter.isEditable())
                    .forEach(parameter -> names.add(parameter.getName()));
        }
        return names;
    }

    private static MojoFailureException failure(ProblemException problem) {
        MojoFailureException failure = new MojoFailureException(
                Words.count(problem.problems().size(), "problem") + "\n" + problem.getMessage());
        // Not as the cause, since Maven would append the messages of the whole chain. -e still shows it.
        failure.addSuppressed(problem);
        return failure;
    }
}
