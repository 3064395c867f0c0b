package io.github.gluesmith.plugin;

import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs the jobs on their samples, prints each sink's first rows, and writes the sinks and a report to target/glue. */
@Mojo(name = "run", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class RunMojo extends SamplesMojo {

    @Override
    void perform() throws IOException {
        sampleRuns().deleteReport();
        super.perform();
    }

    @Override
    void perform(ModuleJobs jobs) throws IOException {
        module().startSpark(jobs, Start.FOR_RUNS);
        Problems problems = new Problems();
        sampleRuns().run(jobs, engines(jobs), problems);
        report(problems);
    }
}
