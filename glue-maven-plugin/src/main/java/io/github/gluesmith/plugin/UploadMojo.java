package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.Export;
import io.github.gluesmith.plugin.release.Release;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Validates and bundles the jobs, uploads the bundle, and writes the jobs' definitions as JSON for Terraform or CDK. It
 * makes no call to Glue.
 */
@Mojo(
        name = "upload",
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        requiresOnline = true,
        threadSafe = true)
public final class UploadMojo extends ReleaseMojo {

    /** The file for the definitions, from the module's folder. Default: <code>target/glue/jobs.json</code>. */
    @Parameter(property = "glue.output")
    private @Nullable String output;

    @Override
    void perform(Release release, Aws aws, ModuleJobs jobs) throws IOException {
        Path file = file("output", output).orElse(workDirectory().resolve("jobs.json"));
        release.warnings().forEach(getLog()::warn);
        Export.publish(release, aws, file, getLog()::info);
        getLog().info("Wrote " + fromModule(file) + ": "
                + Words.count(jobs.selected().size(), "job"));
    }
}
