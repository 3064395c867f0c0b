package io.github.gluesmith.plugin.cases;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Reply.CaseResult;
import io.github.gluesmith.engine.protocol.Reply.Outcome;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.testfile.TestCase;
import io.github.gluesmith.engine.testfile.TestReader;
import io.github.gluesmith.plugin.console.Words;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.jobs.TestFolder;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Has the cases of a module's selected jobs run, each job on the Spark of its Glue version. */
public final class LocalTests {

    /** One broken step can fail every case in the same way. */
    private static final int MOST_FAILURES_SHOWN = 10;

    /**
     * A job with its test file.
     *
     * @param mistakes of both files, as far as they show without Spark
     */
    private record Suite(
            JobFile job, JobFile tests, Optional<GlueVersion> version, List<String> cases, List<Problem> mistakes) {}

    private final ModuleJobs jobs;
    private final Engines engines;

    public LocalTests(ModuleJobs jobs, Engines engines) {
        this.jobs = jobs;
        this.engines = engines;
    }

    /**
     * Runs the cases. Each that fails is among the {@code problems}, and holds back no other.
     *
     * @param reports the folder for the JUnit XML
     * @param lines hears how each job's cases went, as soon as they have
     */
    public void run(CaseFilter filter, Path reports, Consumer<String> lines, Problems problems) throws IOException {
        JUnitReports xml = new JUnitReports(reports);
        xml.removeAllBut(jobs.all().stream()
                .filter(job -> !jobs.selected().contains(job))
                .map(JobFile::jobName)
                .toList());
        List<Suite> suites = suites(problems);
        if (suites.isEmpty() && problems.all().isEmpty()) {
            lines.accept("No job has a test file in " + TestFolder.PATH + ".");
        }
        Set<String> picked = filter.pick(
                suites.stream().flatMap(suite -> suite.cases().stream()).toList(), problems);
        for (Suite suite : suites) {
            List<CaseResult> results = results(
                    suite, suite.cases().stream().filter(picked::contains).toList());
            if (!results.isEmpty()) {
                xml.write(suite.job().jobName(), suite.tests().path(), results);
                lines.accept(suite.job().jobName() + ": "
                        + (suite.mistakes().isEmpty() ? summary(results) : "no case could run"));
                results.stream()
                        .filter(result -> result.outcome() != Outcome.PASSED)
                        .limit(MOST_FAILURES_SHOWN)
                        .forEach(result -> result.problems().forEach(problems::add));
            }
        }
    }

    private List<Suite> suites(Problems problems) {
        Map<String, JobFile> tests = jobs.tests(problems);
        return jobs.selected().stream()
                .flatMap(job -> Stream.ofNullable(tests.get(job.jobName())).map(file -> suite(job, file)))
                .toList();
    }

    private Suite suite(JobFile job, JobFile tests) {
        Problems mistakes = new Problems();
        ModuleJobs alone = jobs.selecting(job::equals);
        Optional<GlueVersion> version =
                Optional.ofNullable(alone.versions(mistakes).get(job));
        List<TestCase> cases = TestReader.read(tests, mistakes);
        alone.read(mistakes).forEach(spec -> cases.forEach(test -> test.checkParameters(spec, mistakes)));
        return new Suite(
                job,
                tests,
                version,
                cases.stream().map(test -> test.name().text()).toList(),
                mistakes.all().stream().filter(Problem::stopsTheJob).toList());
    }

    private List<CaseResult> results(Suite suite, List<String> cases) throws IOException {
        if (!suite.mistakes().isEmpty()) {
            return List.of(new CaseResult(suite.tests().path(), Outcome.INVALID, suite.mistakes(), 0));
        } else if (cases.isEmpty()) {
            return List.of();
        }
        Request request =
                new Request.Test(jobs.baseDirectory().toString(), suite.job(), suite.tests(), cases, jobs.parameters());
        return engines.forVersion(suite.version().orElseThrow())
                .ask(request, Reply.Tested.class)
                .cases();
    }

    private static String summary(List<CaseResult> results) {
        long failed = results.stream()
                .filter(result -> result.outcome() != Outcome.PASSED)
                .count();
        String all = Words.count(results.size(), "case");
        if (failed == 0) {
            return all + " passed";
        }
        return failed + " of " + all + " failed"
                + (failed > MOST_FAILURES_SHOWN ? ", of which the first " + MOST_FAILURES_SHOWN + " are shown" : "");
    }
}
