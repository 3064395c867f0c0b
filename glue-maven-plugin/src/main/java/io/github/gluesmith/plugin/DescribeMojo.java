package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.describe.TransformReport;
import io.github.gluesmith.plugin.describe.Transforms;
import io.github.gluesmith.plugin.maven.EachModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.jspecify.annotations.Nullable;

/** Lists the transforms that a job can use, the project's own included, or shows one with its arguments. */
@Mojo(
        name = "describe",
        requiresProject = false,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class DescribeMojo extends EngineMojo {

    /** The transform whose arguments, result and errors to show, as in <code>SplitRows</code>. Default: a list of all. */
    @Parameter(property = "glue.transform")
    private @Nullable String transform;

    /** A file to write the same to as JSON, in the shape of the transform's <code>describe()</code>. Its path starts in the module's folder. Default: no file. */
    @Parameter(property = "glue.output")
    private @Nullable String output;

    @Inject
    private ProjectDependenciesResolver resolver;

    @Override
    void perform() throws IOException {
        boolean buildHasJobs = hasPom() && session.getProjects().stream().anyMatch(EngineMojo::hasJobs);
        if (execution.getSource() == MojoExecution.Source.CLI
                && session.getProjects().size() > 1) {
            new EachModule(lifecycle(), resolver).execute(execution, getLog()::info);
        } else if (buildHasJobs
                ? hasJobs(project)
                : project.equals(session.getProjects().getFirst())) {
            describe();
        } else {
            passOver("a module with no jobs");
        }
    }

    private void describe() throws IOException {
        TransformReport report = hasPom() ? Transforms.of(module()) : Transforms.builtIn(module());
        Optional<String> name = settings().text("transform", transform);
        report.lines(name).forEach(getLog()::info);
        Optional<Path> file = file("output", output);
        if (file.isPresent()) {
            report.writeJson(name, file.get());
            getLog().info("Wrote " + file.get());
        }
    }
}
