package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.validate.Validator;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Checks every job down to its columns and types, on the Spark of its Glue version and without AWS, and writes the schemas for editors. */
@Mojo(
        name = "validate",
        defaultPhase = LifecyclePhase.PROCESS_CLASSES,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class ValidateMojo extends JobsMojo {

    @Override
    void perform(ModuleJobs jobs) throws IOException {
        new Validator(module(), console()).validate(jobs);
    }
}
