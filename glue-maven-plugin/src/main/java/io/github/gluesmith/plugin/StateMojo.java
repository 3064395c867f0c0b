package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.live.GlueJobs;
import io.github.gluesmith.plugin.release.live.LiveJob;
import io.github.gluesmith.plugin.release.live.StatePlace;
import io.github.gluesmith.plugin.state.LocalStateFiles;
import io.github.gluesmith.plugin.state.Reset;
import io.github.gluesmith.plugin.state.S3StateFiles;
import io.github.gluesmith.plugin.state.StateFiles;
import io.github.gluesmith.plugin.state.StoredState;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.JobSpec;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows what a job's incremental sources have handled, or resets that. It builds nothing and touches no data. */
@Mojo(name = "state", requiresOnline = true, threadSafe = true)
public final class StateMojo extends BucketMojo {

    /** Makes the job forget which files it has handled. */
    @Parameter(property = "glue.reset", defaultValue = "false")
    private boolean reset;

    /** The source to reset, by its name or <code>transformation_ctx</code>. Default: all. */
    @Parameter(property = "glue.source")
    private @Nullable String source;

    /**
     * What the first run after the reset reads: <code>beginning</code>, or the files changed since a UTC time. Default:
     * what the source's <code>start_from</code> says.
     */
    @Parameter(property = "glue.startFrom")
    private @Nullable String startFrom;

    /**
     * The <code>--gluesmith-state</code> of a job that runs off Glue: an S3 URI or a local folder. Default: that of the
     * Glue job.
     */
    @Parameter(property = "glue.statePath")
    private @Nullable String statePath;

    @Override
    void perform(ModuleJobs jobs) {
        requireJobNamed(jobs);
        Optional<Reset> wanted = Reset.of(
                settings().flag("reset", reset),
                settings().text("source", source),
                settings().text("startFrom", startFrom));
        if (wanted.isPresent() && jobNames().isEmpty() && severalModulesHaveJobs()) {
            throw new ProblemException("Several modules have jobs. Name the job to reset with -Dglue.job=NAME.");
        }
        Optional<String> offGlue = settings().text("statePath", statePath);
        if (offGlue.filter(LocalStateFiles::isLocal).isPresent()) {
            for (JobSpec job : read(jobs)) {
                perform(LocalStateFiles.of(baseDirectory(), offGlue.get(), job.name()), job, jobs, wanted);
            }
            return;
        }
        try (Aws aws = connect()) {
            for (ProjectJob job : deployedJobs(jobs)) {
                StateFiles files = offGlue.map(
                                place -> S3StateFiles.of(aws, place, job.spec().name(), bucketOwner()))
                        .orElseGet(() -> onGlue(aws, job, wanted.isPresent()));
                perform(files, job.spec(), jobs, wanted);
            }
        }
    }

    private void perform(StateFiles files, JobSpec job, ModuleJobs jobs, Optional<Reset> wanted) {
        StoredState state = new StoredState(files, job, jobs.parameters());
        wanted.ifPresent(state::reset);
        state.lines().forEach(getLog()::info);
    }

    /** A state outlives its job, so the job need not be there. */
    private S3StateFiles onGlue(Aws aws, ProjectJob job, boolean willChange) {
        Optional<LiveJob> live = new GlueJobs(aws).find(job.name());
        if (live.isEmpty()) {
            getLog().warn("There is no Glue job '" + job.name() + "' in " + aws + ".");
        } else if (willChange && !mayAdopt()) {
            live.get().requireOwner(owner(), job.spec());
        }
        String place = live.flatMap(StatePlace::of).orElseGet(() -> bucket().statePlace(aws));
        return S3StateFiles.of(aws, place, job.name(), bucketOwner());
    }
}
