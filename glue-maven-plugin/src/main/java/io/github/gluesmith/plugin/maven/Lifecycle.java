package io.github.gluesmith.plugin.maven;

import java.io.IOException;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginConfigurationException;
import org.apache.maven.plugin.PluginManagerException;

/** Runs other goals from within one, in the session's current module. */
public record Lifecycle(LifecycleExecutor planner, BuildPluginManager plugins, MavenSession session) {

    /** What Maven would run for {@code task}, which is a phase or a goal. */
    List<MojoExecution> plan(String task) throws IOException {
        try {
            return planner.calculateExecutionPlan(session, task).getMojoExecutions();
        } catch (Exception e) { // Ten kinds, all of a plugin that can't be found or read.
            throw new IOException(
                    "Cannot run " + task + " in " + session.getCurrentProject().getArtifactId(), e);
        }
    }

    void execute(MojoExecution step) throws IOException {
        try {
            plugins.executeMojo(session, step);
        } catch (MojoExecutionException | MojoFailureException e) {
            throw new OtherGoalException(e);
        } catch (PluginConfigurationException | PluginManagerException e) {
            throw new IOException("Cannot run " + step.identify(), e);
        }
    }
}
