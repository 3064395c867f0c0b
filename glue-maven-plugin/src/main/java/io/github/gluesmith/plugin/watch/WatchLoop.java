package io.github.gluesmith.plugin.watch;

import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.cases.CaseFilter;
import io.github.gluesmith.plugin.cases.LocalTests;
import io.github.gluesmith.plugin.console.Console;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.jobs.JobFolder;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.jobs.TestFolder;
import io.github.gluesmith.plugin.maven.ModuleBuild;
import io.github.gluesmith.plugin.maven.ModuleCode;
import io.github.gluesmith.plugin.samples.SampleRuns;
import io.github.gluesmith.plugin.validate.JobChecks;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Validates, runs and tests a module's jobs again after each save. A mistake is printed, and ends nothing. */
public final class WatchLoop {

    /** Reads the module's jobs anew, and hands them to {@link #runAndTest}. */
    @FunctionalInterface
    public interface Round {
        void play() throws IOException;
    }

    private final ModuleBuild module;
    private final SampleRuns runs;
    private final Console console;
    private final Path sources;
    private final Changes changes = new Changes();

    /** What has changed since the last round with no mistake. At first that is the whole module. */
    private final Set<Path> unsettled = new HashSet<>();

    public WatchLoop(ModuleBuild module, SampleRuns runs, Console console) {
        this.module = module;
        this.runs = runs;
        this.console = console;
        this.sources = module.baseDirectory().resolve("src/main");
    }

    /** Goes on until the thread is interrupted. */
    public void repeat(Round round) throws IOException {
        changes.follow(List.of(module.pom(), sources, module.baseDirectory().resolve(TestFolder.PATH)));
        unsettled.add(module.baseDirectory());
        try {
            while (true) {
                attempt(round);
                console.info("Watching for changes. Ctrl-C ends it.");
                Set<Path> changed = changes.next();
                announce(changed);
                unsettled.addAll(changed);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Works on those of the {@code selected} jobs that a change concerns. */
    public void runAndTest(ModuleJobs selected) throws IOException {
        changes.follow(selected.samples().paths());
        ModuleJobs jobs = Concerned.by(unsettled, selected);
        module.startSpark(selected, Start.FOR_RUNS);
        // Of all the selected jobs, so that the engine keeps its classes from round to round.
        Engines engines = engines(selected);

        Problems problems = new Problems();
        List<JobFile> onlyChecked = jobs.lackingSamples();
        if (!onlyChecked.isEmpty()) {
            JobChecks.run(jobs.selecting(onlyChecked::contains), engines, problems);
        }
        runs.run(jobs.selecting(job -> !onlyChecked.contains(job)), engines, problems);
        if (!problems.hasErrors() && new TestFolder(jobs.baseDirectory()).hasTests()) {
            new LocalTests(jobs, engines).run(CaseFilter.ALL, module.testReports(), console::info, problems);
        }
        console.report(problems);
    }

    private void attempt(Round round) {
        try {
            runs.deleteReport();
            round.play();
            unsettled.clear();
        } catch (ProblemException e) {
            console.errors(e.problems());
        } catch (IOException | UncheckedIOException e) {
            console.error(String.valueOf(e.getMessage()));
        }
    }

    private Engines engines(ModuleJobs jobs) throws IOException {
        Path jobFolder = jobs.baseDirectory().resolve(JobFolder.PATH);
        module.forgetCode(unsettled.stream().anyMatch(file -> file.startsWith(sources) && !file.startsWith(jobFolder)));
        ModuleCode code;
        try {
            code = module.code(jobs.extensions());
        } finally {
            // Classes that an IDE compiles count as a change, but those that this does don't.
            changes.catchUp(module.classesDirectory());
        }
        changes.follow(code.files());
        module.requireFit(jobs);
        return module.engines(code);
    }

    private void announce(Set<Path> changed) {
        console.info("");
        console.info("Changed: " + console.name(Collections.min(changed))
                + (changed.size() > 1 ? " and " + (changed.size() - 1) + " more" : ""));
        if (changed.contains(module.pom())) {
            console.warn("Maven reads the POM only once. To take up its changes, start glue:watch again.");
        }
    }
}
