package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.watch.WatchLoop;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Validates, runs and tests the jobs again whenever a job file, sample, test or class is saved. Ctrl-C ends it. */
@Mojo(name = "watch", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class WatchMojo extends SamplesMojo {

    private @Nullable WatchLoop loop;

    @Override
    void perform() throws IOException {
        List<MavenProject> watched =
                session.getProjects().stream().filter(this::hasNamedJobs).toList();
        if (watched.size() > 1) {
            throw new ProblemException("glue:watch follows one module, but these have jobs: "
                    + Hints.list(
                            watched.stream().map(MavenProject::getArtifactId).toList())
                    + ". Pick one with -pl NAME -am, or its jobs with -Dglue.job=NAME.");
        } else if (watched.contains(project)) {
            loop().repeat(super::perform);
        } else {
            super.perform();
        }
    }

    @Override
    void perform(ModuleJobs jobs) throws IOException {
        loop().runAndTest(jobs);
    }

    /** Each round tells its own warnings. */
    @Override
    void warn(String warning) {
        getLog().warn(warning);
    }

    private WatchLoop loop() throws IOException {
        if (loop == null) {
            loop = new WatchLoop(module(), sampleRuns(), console());
        }
        return loop;
    }

    private boolean hasNamedJobs(MavenProject module) {
        return hasJobs(module)
                && (jobNames().isEmpty() || jobFolder(module).names().stream().anyMatch(jobNames()::contains));
    }
}
