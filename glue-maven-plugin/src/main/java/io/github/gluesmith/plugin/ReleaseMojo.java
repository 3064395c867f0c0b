package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.BuiltBundle;
import io.github.gluesmith.plugin.release.Promotion;
import io.github.gluesmith.plugin.release.Release;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.store.Bucket;
import io.github.gluesmith.plugin.tables.TableCheck;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** A goal that makes a release of the module's jobs: from the sources, or from the bundle of an earlier build. */
abstract class ReleaseMojo extends BucketMojo {

    /** The IAM role that Glue runs the jobs as, by name or ARN. Required, unless every job names its own. */
    @Parameter(property = "glue.role")
    private @Nullable String role;

    /**
     * A jar that glue:bundle wrote, from the module's folder. It is used as it is, with the job files in it, and nothing
     * is built. Default: validate and bundle the module.
     */
    @Parameter(property = "glue.bundle")
    private @Nullable String bundle;

    /** Does the goal's work on the release of at least one job. */
    abstract void perform(Release release, Aws aws, ModuleJobs jobs) throws IOException;

    @Override
    void perform() throws IOException {
        Optional<Path> promoted = file("bundle", bundle);
        if (promoted.isEmpty()) {
            super.perform();
        } else if (isOnlyModuleWithJobs("glue.bundle")) {
            performOn(new Promotion(promoted.get()).jobs());
        } else {
            getLog().info("Skipping a module that glue.bundle is not for.");
        }
    }

    @Override
    final void perform(ModuleJobs jobs) throws IOException {
        Bucket store = bucket();
        Optional<Path> promoted = file("bundle", bundle);
        try (Aws aws = connect()) {
            BuiltBundle built = promoted.isPresent() ? readBundle(promoted.get(), jobs) : validateAndBundle(jobs);
            List<ProjectJob> projectJobs = read(jobs).stream()
                    .map(spec -> ProjectJob.toDeploy(spec, namePrefix(), glueDefaults(), jobs.parameters()))
                    .toList();
            perform(new Release(target(), store, settings().text("role", role), built, projectJobs), aws, jobs);
        }
    }

    /** Fails where a run of the jobs would fail on the tables that they name. */
    final void compareTables(ModuleJobs jobs, Aws aws) throws IOException {
        if (TableCheck.isNeededBy(jobs)) {
            Optional<Path> promoted = file("bundle", bundle);
            Problems problems = new Problems();
            new TableCheck(jobs, aws, problems)
                    .run(promoted.isPresent() ? enginesWith(promoted, jobs.extensions()) : engines(jobs));
            report(problems);
        }
    }

    /** Whether this is the one module of the build that a file given by {@code setting} can be meant for. */
    final boolean isOnlyModuleWithJobs(String setting) {
        List<MavenProject> modules = session.getProjects().size() == 1
                ? session.getProjects()
                : session.getProjects().stream().filter(EngineMojo::hasJobs).toList();
        if (modules.size() != 1) {
            throw new ProblemException(setting + " is for one module, and this build has "
                    + Words.count(modules.size(), "module") + " with jobs. Pick one with -pl.");
        }
        return modules.contains(project);
    }

    private BuiltBundle readBundle(Path jar, ModuleJobs jobs) throws IOException {
        Problems problems = new Problems();
        BuiltBundle built = new Promotion(jar).check(jobs, jobFolder(project).names(), problems);
        report(problems);
        getLog().info("Using " + fromModule(jar) + ", with no build.");
        if (built.schemas().isEmpty()) {
            getLog().info("Sink schemas are left out, as its "
                    + BuiltBundle.notesOf(jar).getFileName() + " is not beside it.");
        }
        return built;
    }
}
