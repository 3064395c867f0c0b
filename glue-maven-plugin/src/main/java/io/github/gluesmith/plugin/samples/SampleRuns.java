package io.github.gluesmith.plugin.samples;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.console.Console;
import io.github.gluesmith.plugin.fork.EngineClient;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.validate.JobChecks;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Has the selected jobs run on their samples, each on the Spark of its Glue version. */
public final class SampleRuns {

    private final Path output;
    private final Path report;
    private final boolean withReport;
    private final Console console;

    /** The output and the report go to {@code workDirectory}. */
    public SampleRuns(Path workDirectory, boolean withReport, Console console) {
        this.output = workDirectory.resolve("run");
        this.report = workDirectory.resolve("report.html");
        this.withReport = withReport;
        this.console = console;
    }

    /** Call this before anything that can fail, so that an earlier run's page can't pass for this one's. */
    public void deleteReport() throws IOException {
        Files.deleteIfExists(report);
    }

    /** A problem of structure keeps all jobs from running. A run that fails holds back no other. */
    public void run(ModuleJobs jobs, Engines engines, Problems problems) throws IOException {
        Map<JobFile, GlueVersion> versions = jobs.versions(problems);
        Map<String, Reply.Ran> runs = new LinkedHashMap<>();
        if (problems.hasErrors()) {
            // The engine's problems of structure belong in the same pass.
            JobChecks.run(jobs, engines, problems);
        } else {
            for (Map.Entry<JobFile, GlueVersion> entry : versions.entrySet()) {
                JobFile job = entry.getKey();
                runs.put(job.jobName(), run(job, jobs, engines.forVersion(entry.getValue()), problems));
            }
        }
        if (withReport) {
            new ReportPage(report).write(runs, problems.all());
            console.info("Wrote " + console.name(report));
        }
    }

    private Reply.Ran run(JobFile job, ModuleJobs jobs, EngineClient engine, Problems problems) throws IOException {
        Path folder = output.resolve(job.jobName());
        Request request =
                new Request.Run(jobs.baseDirectory().toString(), job, jobs.parameters(), folder.toString(), withReport);
        Reply.Ran ran = engine.ask(request, Reply.Ran.class);
        ran.problems().forEach(problem -> problems.add(problem.orAt(Position.startOf(job.path()))));
        if (ran.problems().stream().noneMatch(Problem::stopsTheJob)) {
            RunReport.lines(job.jobName(), ran, console.name(folder)).forEach(console::info);
        }
        return ran;
    }
}
