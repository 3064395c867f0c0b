package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.jobs.ModuleJobs;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;

/** Validates the jobs, writes the jar that runs them on Glue, and attaches it with the classifier "glue". */
@Mojo(
        name = "bundle",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class BundleMojo extends JobsMojo {

    @Inject
    private MavenProjectHelper projects;

    @Override
    void perform(ModuleJobs jobs) throws IOException {
        projects.attachArtifact(
                project, "jar", "glue", validateAndBundle(jobs).jar().toFile());
    }
}
