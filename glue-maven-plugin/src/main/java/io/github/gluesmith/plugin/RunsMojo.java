package io.github.gluesmith.plugin;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.maven.TypedCommand;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.runs.DeployedJob;
import io.github.gluesmith.plugin.runs.RunCommands;
import io.github.gluesmith.plugin.runs.RunObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A goal that works on the runs of deployed jobs. If it leaves a run behind, it says how to take that up again. */
abstract class RunsMojo extends AwsMojo {

    /** What to print if the goal ended now. A shutdown hook reads it. */
    private final AtomicReference<List<String>> lastWords = new AtomicReference<>(List.of());

    abstract void perform(List<DeployedJob> jobs);

    @Override
    final void perform(ModuleJobs jobs) {
        requireJobNamed(jobs);
        List<ProjectJob> projectJobs = deployedJobs(jobs);
        Optional<Owner> requiredOwner = mayAdopt() ? Optional.empty() : Optional.of(owner());
        Thread onCtrlC = new Thread(this::sayLastWords);
        Runtime.getRuntime().addShutdownHook(onCtrlC);
        try (Aws aws = connect()) {
            perform(projectJobs.stream()
                    .map(job -> DeployedJob.find(aws, job, requiredOwner, new BuildLog(commandsFor(job))))
                    .toList());
        } finally {
            sayLastWords();
            Runtime.getRuntime().removeShutdownHook(onCtrlC);
        }
    }

    private void sayLastWords() {
        lastWords.getAndSet(List.of()).forEach(getLog()::warn);
    }

    private RunCommands commandsFor(ProjectJob job) {
        Stream<String> inName = job.parametersInName().stream().map(parameter -> "glue.param." + parameter);
        List<String> options = new ArrayList<>(
                new TypedCommand(session, project).options(Stream.concat(inName, Stream.of("glue.adopt"))));
        options.add("-Dglue.job=" + job.spec().name());
        return new RunCommands(mvn(), options);
    }

    private final class BuildLog implements RunObserver {

        private final RunCommands commands;

        BuildLog(RunCommands commands) {
            this.commands = commands;
        }

        @Override
        public void info(String line) {
            getLog().info(line);
        }

        @Override
        public void warn(String line) {
            getLog().warn(line);
        }

        @Override
        public void underWay(Optional<String> runId) {
            lastWords.set(commands.lines(runId));
        }

        @Override
        public void nothingUnderWay() {
            lastWords.set(List.of());
        }
    }
}
