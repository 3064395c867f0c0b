package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.samples.SampleRuns;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that runs jobs on their samples. */
abstract class SamplesMojo extends JobsMojo {

    /** Whether to write target/glue/report.html, with each job's graph, counts, first rows and column lineage. */
    @Parameter(property = "glue.report", defaultValue = "true")
    private boolean report = true;

    final SampleRuns sampleRuns() {
        return new SampleRuns(workDirectory(), settings().flag("report", report), console());
    }
}
