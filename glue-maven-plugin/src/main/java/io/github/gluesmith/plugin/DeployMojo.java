package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.plan.Plan;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Validates and bundles the jobs, prints the plan, and applies it: uploads the bundle, and creates or updates the Glue
 * jobs and their schedules. It writes only what has changed, and never starts a run.
 */
@Mojo(
        name = "deploy",
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        requiresOnline = true,
        threadSafe = true)
public final class DeployMojo extends PlanningMojo {

    @Override
    void perform(Plan printed, Aws aws) {
        printed.apply();
        getLog().info((printed.writes() ? "Deployed to " : "Already up to date in ") + aws + ".");
    }
}
