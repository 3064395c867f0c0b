package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.plugin.release.plan.Rollback;
import io.github.gluesmith.plugin.release.store.Bucket;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Lists a job's releases, and returns the job to an earlier one: its code, settings and schedule. It builds nothing. */
@Mojo(name = "rollback", requiresOnline = true, threadSafe = true)
public final class RollbackMojo extends BucketMojo {

    /** The number of the release to restore. Default: the one that the job had before. */
    @Parameter(property = "glue.release")
    private @Nullable String release;

    /** Only lists the releases, and changes nothing. */
    @Parameter(property = "glue.list", defaultValue = "false")
    private boolean list;

    @Override
    void perform(ModuleJobs jobs) {
        requireJobNamed(jobs);
        Optional<String> number = settings().text("release", release);
        if (number.isPresent() && jobNames().size() > 1) {
            throw new ProblemException("Each job counts its own releases. With glue.release, name one job.");
        }
        Bucket store = bucket();
        List<ProjectJob> projectJobs = deployedJobs(jobs);
        try (Aws aws = connect()) {
            List<Plan> plans = new ArrayList<>();
            for (ProjectJob job : projectJobs) {
                Rollback rollback = new Rollback(aws, store, owner(), job.name());
                rollback.lines().forEach(getLog()::info);
                if (!settings().flag("list", list)) {
                    plans.add(rollback.plan(number, mayAdopt()));
                }
            }
            for (Plan plan : plans) {
                print(plan);
                plan.apply();
                getLog().info("Rolled back in " + aws + ". The next deploy applies the project again.");
            }
        }
    }
}
