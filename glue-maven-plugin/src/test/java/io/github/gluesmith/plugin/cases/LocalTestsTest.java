package io.github.gluesmith.plugin.cases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Reply.CaseResult;
import io.github.gluesmith.engine.protocol.Reply.Outcome;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.jobs.TestFolder;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class LocalTestsTest {

    private static final JobFile ZIPS = job("zips");
    private static final JobFile OTHER = job("other");

    @TempDir
    Path module;

    private final List<String> lines = new ArrayList<>();
    private final List<String> ran = new ArrayList<>();

    @Test
    void failedCasesAreProblemsAndTheReportIsValidXml() throws Exception {
        write("zips.test.yml", cases("good", "\"bad <&\\u0001\""));

        assertThat(run(CaseFilter.ALL, ZIPS)).containsExactly("t:1:1: ]]> \u001b");
        assertThat(lines).containsExactly("zips: 1 of 2 cases failed");
        Element suite = report("zips");
        assertThat(Stream.of("tests", "failures", "errors", "time").map(suite::getAttribute))
                .containsExactly("2", "1", "0", "0.010");
        Element failed = (Element) suite.getElementsByTagName("testcase").item(1);
        assertThat(failed.getAttribute("name")).isEqualTo("bad <&\uFFFD");
        assertThat(failed.getTextContent()).isEqualTo("t:1:1: ]]> \uFFFD");
    }

    @Test
    void aMistakeInOneFileHoldsBackNoOther() throws Exception {
        write("zips.test.yaml", "cases: {a: {parameters: {leest: 1, run_date: soon}, expect_failure: x}}");
        write("other.test.yaml", cases("good"));
        write("zipz.test.yaml", cases("good"));
        write("zips_test.yaml", cases("good"));

        assertThat(String.join("\n", run(CaseFilter.ALL, ZIPS, OTHER)))
                .containsSubsequence(
                        "zips.test.yaml:1:26: The job has no parameter 'leest'. Did you mean 'least'?",
                        "zips.test.yaml:1:46: Invalid value 'soon' for parameter 'run_date'",
                        "zips_test.yaml:1:1: This file is not run",
                        "zipz.test.yaml:1:1: Cannot find the job 'zipz'",
                        "Did you mean 'zips'?");
        assertThat(lines).containsExactly("zips: no case could run", "other: 1 case passed");
        assertThat(report("zips").getAttribute("errors")).isEqualTo("1");
    }

    @Test
    void aCaseIsPickedByItsNameOrAPartOfIt() throws IOException {
        write("zips.test.yaml", cases("big", "big city", "Small city"));
        TestFolder otherModule = new TestFolder(module.resolve("other"));
        write("../../../other/src/test/glue/x.test.yaml", cases("theirs"));

        for (String wanted : List.of("big", "CITY", "theirs")) {
            assertThat(run(new CaseFilter(Optional.of(wanted), List.of(otherModule)), ZIPS))
                    .isEmpty();
        }
        assertThat(ran).containsExactly("big", "big city", "Small city");
        assertThat(run(new CaseFilter(Optional.of("big citty"), List.of(otherModule)), ZIPS))
                .singleElement()
                .asString()
                .endsWith("Did you mean 'big city'?");
    }

    @Test
    void aReportGoesWithItsTestFileUnlessItsJobIsNotSelected() throws IOException {
        write("zips.test.yaml", cases("good"));
        write("other.test.yaml", cases("good"));
        run(CaseFilter.ALL, ZIPS, OTHER);
        Files.delete(module.resolve(TestFolder.PATH).resolve("zips.test.yaml"));

        run(CaseFilter.ALL, ZIPS);

        assertThat(module.resolve("reports").toFile().list()).containsExactly("TEST-glue-other.xml");
    }

    private List<String> run(CaseFilter filter, JobFile... selected) throws IOException {
        Problems problems = new Problems();
        ModuleJobs jobs =
                new ModuleJobs(module, List.of(ZIPS, OTHER), Map.of(), Map.of()).selecting(List.of(selected)::contains);
        new LocalTests(jobs, version -> request -> answer((Request.Test) request))
                .run(filter, module.resolve("reports"), lines::add, problems);
        return problems.all().stream().map(Problem::toString).toList();
    }

    private Reply answer(Request.Test request) {
        ran.addAll(request.cases());
        List<Problem> failure = List.of(Problem.error(Position.startOf("t"), "]]> \u001b"));
        return new Reply.Tested(request.cases().stream()
                .map(name -> name.startsWith("bad")
                        ? new CaseResult(name, Outcome.FAILED, failure, 5)
                        : new CaseResult(name, Outcome.PASSED, List.of(), 5))
                .toList());
    }

    private Element report(String job) throws Exception {
        File file = module.resolve("reports/TEST-glue-" + job + ".xml").toFile();
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file)
                .getDocumentElement();
    }

    private void write(String name, String text) throws IOException {
        Path file = module.resolve(TestFolder.PATH).resolve(name).normalize();
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static String cases(String... names) {
        return Stream.of(names).map(name -> name + ": {expect: {b: []}}").collect(joining(", ", "cases: {", "}"));
    }

    private static JobFile job(String name) {
        return new JobFile(name + ".yaml", "parameters: {least: {}}\nsources: {a: {}}\nsinks: {b: {}}\n");
    }
}
