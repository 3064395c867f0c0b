package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Shows what glue:deploy would change, and writes that as JSON. It changes nothing in AWS. */
@Mojo(
        name = "plan",
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        requiresOnline = true,
        threadSafe = true)
public final class PlanMojo extends PlanningMojo {

    /** The file for the plan's JSON, from the module's folder. Default: <code>target/glue/plan.json</code>. */
    @Parameter(property = "glue.output")
    private @Nullable String output;

    /** Fails the build if AWS differs from the project in any way. */
    @Parameter(property = "glue.failOnDifference", defaultValue = "false")
    private boolean failOnDifference;

    @Override
    void perform(Plan printed, Aws aws) throws IOException {
        Path file = file("output", output).orElse(workDirectory().resolve("plan.json"));
        printed.writeJson(file);
        getLog().info("Plan for " + aws + ": " + printed.summary() + ". Wrote " + fromModule(file));
        if (settings().flag("failOnDifference", failOnDifference) && printed.differs()) {
            throw new ProblemException("AWS differs from the project, and glue.failOnDifference is set: "
                    + printed.summary() + ". See the plan above.");
        }
    }
}
