package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.InParallel;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.removal.Removal;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Removes a Glue job and its schedule. It touches nothing in S3: neither data nor releases. */
@Mojo(name = "destroy", requiresOnline = true, threadSafe = true)
public final class DestroyMojo extends AwsMojo {

    /** The whole name of a Glue job that this project has left behind, to remove in place of a job file's. */
    @Parameter(property = "glue.orphan")
    private @Nullable String orphan;

    @Override
    void perform() throws IOException {
        Optional<String> named = settings().text("orphan", orphan);
        boolean isAlone = session.getProjects().size() == 1;
        if (named.isPresent()) {
            if (!isAlone) {
                throw new ProblemException("glue.orphan is for one module. Pick it with -pl.");
            }
            removeOrphan(named.get(), "Check glue.orphan against what glue:plan reports.");
        } else if (isAlone
                && jobNames().size() == 1
                && !jobFolder(project).names().containsAll(jobNames())) {
            String deleted = jobNames().getFirst();
            removeOrphan(
                    namePrefix() + deleted,
                    "There is no such job file either. "
                            + Hints.suggest(deleted, jobFolder(project).names()));
        } else {
            super.perform();
        }
    }

    @Override
    void perform(ModuleJobs jobs) {
        requireJobNamed(jobs);
        if (jobNames().isEmpty() && severalModulesHaveJobs()) {
            throw new ProblemException("Several modules have jobs. Name the job to remove with -Dglue.job=NAME.");
        }
        List<ProjectJob> projectJobs = deployedJobs(jobs);
        try (Aws aws = connect()) {
            // All are checked before any is removed.
            Owner owner = owner();
            boolean adopt = mayAdopt();
            remove(InParallel.map(projectJobs, job -> Removal.of(aws, owner, job, adopt)), aws);
        }
    }

    private void removeOrphan(String name, String remedy) {
        try (Aws aws = connect()) {
            Removal removal = Removal.ofOrphan(aws, target(), name)
                    .orElseThrow(() -> new ProblemException(
                            "Cannot find the Glue job " + Hints.quote(name) + " in " + aws + ". " + remedy));
            remove(List.of(removal), aws);
        }
    }

    private void remove(List<Removal> removals, Aws aws) {
        removals.forEach(removal -> removal.lines().forEach(getLog()::info));
        InParallel.map(removals, Removal::warnings).forEach(warnings -> warnings.forEach(getLog()::warn));
        InParallel.forEach(removals, Removal::apply);
        getLog().info("Done in " + aws + ". Data and releases in S3 were not touched.");
    }
}
