package io.github.gluesmith.plugin.maven;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.graph.DependencyFilter;
import org.eclipse.aether.graph.DependencyNode;

/** Repeats a goal in each module of the build. Maven runs one that needs no project only once, in the top module. */
public record EachModule(Lifecycle lifecycle, ProjectDependenciesResolver resolver) {

    /** Each module gets {@code goal} with its own configuration, as if its POM had bound it. */
    public void execute(MojoExecution goal, Consumer<String> headings) throws IOException {
        MavenSession session = lifecycle.session();
        MavenProject top = session.getCurrentProject();
        try {
            for (MavenProject module : session.getProjects()) {
                headings.accept("--- " + module.getArtifactId() + " ---");
                session.setCurrentProject(module);
                resolveDependencies(module);
                MojoExecution planned =
                        lifecycle.plan(goal.getMojoDescriptor().getId()).getFirst();
                MojoExecution bound = new MojoExecution(
                        planned.getMojoDescriptor(), planned.getExecutionId(), MojoExecution.Source.LIFECYCLE);
                bound.setConfiguration(planned.getConfiguration());
                lifecycle.execute(bound);
            }
        } finally {
            session.setCurrentProject(top);
        }
    }

    private void resolveDependencies(MavenProject module) throws IOException {
        DependencyFilter notOfTests = (node, parents) ->
                node.getDependency() == null || !node.getDependency().getScope().equals(Artifact.SCOPE_TEST);
        try {
            DependencyNode graph = resolver.resolve(new DefaultDependencyResolutionRequest(
                                    module, lifecycle.session().getRepositorySession())
                            .setResolutionFilter(notOfTests))
                    .getDependencyGraph();
            Set<Artifact> artifacts = new LinkedHashSet<>();
            RepositoryUtils.toArtifacts(
                    artifacts, graph.getChildren(), List.of(module.getArtifact().getId()), notOfTests);
            module.setArtifacts(artifacts);
        } catch (DependencyResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
