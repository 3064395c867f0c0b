package io.github.gluesmith.plugin;

import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.cases.CaseFilter;
import io.github.gluesmith.plugin.cases.LocalTests;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.jobs.TestFolder;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Runs the cases of each src/test/glue/JOB.test.yaml through its job, and writes JUnit XML to target/surefire-reports. */
@Mojo(
        name = "test",
        defaultPhase = LifecyclePhase.TEST,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class TestMojo extends JobsMojo {

    /** The case to run, by its name, or else the cases whose names hold this text. Default: all. */
    @Parameter(name = "case", property = "glue.case")
    private @Nullable String wanted;

    /** Skips the cases, as it does Surefire's tests. */
    @Parameter(property = "skipTests", defaultValue = "false")
    private boolean skipTests;

    /** Lets the build go on after failed cases, as it does after Surefire's failed tests. */
    @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
    private boolean testFailureIgnore;

    @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
    private boolean skipAllTests;

    /** For Maven, as no field can be named case. */
    public void setCase(String name) {
        wanted = name;
    }

    @Override
    void perform() throws IOException {
        if (skipTests || skipAllTests) {
            getLog().info("Skipping glue:test, as tests are skipped.");
        } else {
            super.perform();
        }
    }

    /** A test file whose job is gone is still an error. */
    @Override
    void performWithoutJobs() throws IOException {
        Problems problems = new Problems();
        new TestFolder(baseDirectory()).read(List.of(), problems);
        report(problems);
        super.performWithoutJobs();
    }

    @Override
    void perform(ModuleJobs jobs) throws IOException {
        CaseFilter filter = new CaseFilter(
                settings().text("case", wanted),
                session.getProjects().stream()
                        .filter(module -> !module.equals(project))
                        .map(module -> new TestFolder(module.getBasedir().toPath()))
                        .toList());
        if (new TestFolder(baseDirectory()).hasTests()) {
            module().startSpark(jobs, Start.FOR_CHECKS);
        }
        Problems problems = new Problems();
        new LocalTests(jobs, engines(jobs)).run(filter, module().testReports(), getLog()::info, problems);
        if (testFailureIgnore) {
            console().errors(problems.all());
        } else {
            report(problems);
        }
    }
}
