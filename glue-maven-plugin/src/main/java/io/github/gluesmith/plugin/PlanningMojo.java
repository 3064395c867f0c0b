package io.github.gluesmith.plugin;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.Release;
import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.plugin.release.removal.OrphanSearch;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that compares the module's release with AWS, and prints the plan. */
abstract class PlanningMojo extends ReleaseMojo {

    /**
     * A file that glue:plan wrote, from the module's folder. The goal fails, changing nothing, if the project or AWS has
     * changed since.
     */
    @Parameter(property = "glue.plan")
    private @Nullable String plan;

    /** Does the goal's work on a plan that has been printed. */
    abstract void perform(Plan printed, Aws aws) throws IOException;

    @Override
    final void perform(Release release, Aws aws, ModuleJobs jobs) throws IOException {
        compareTables(jobs, aws);
        Set<String> files = jobs.all().stream().map(JobFile::jobName).collect(toSet());
        Plan made = Plan.of(release, aws, new OrphanSearch(files, mvn()), mayAdopt());
        print(made);
        Optional<Path> approved = file("plan", plan);
        if (approved.isPresent() && isOnlyModuleWithJobs("glue.plan")) {
            made.requireApproved(approved.get());
            getLog().info("This is the plan in " + fromModule(approved.get()) + ".");
        }
        perform(made, aws);
    }

    /** The module's last job file may just have been deleted. */
    @Override
    final void performWithoutJobs() throws IOException {
        super.performWithoutJobs();
        if (hasBucket() && jobNames().isEmpty()) {
            try (Aws aws = connect()) {
                Plan made = Plan.ofNoJobs(target(), aws, new OrphanSearch(Set.of(), mvn()));
                print(made);
                if (made.differs()) {
                    perform(made, aws);
                }
            }
        }
    }
}
