package io.github.gluesmith.plugin.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.console.Console;
import io.github.gluesmith.plugin.fork.EngineClient;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleRunsTest {

    private final Problems problems = new Problems();
    private final List<Request> asked = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    @TempDir
    Path module;

    @Test
    void aWrongGlueBlockStopsARunAndIsReportedWithTheEnginesProblems() throws IOException {
        JobFile job = job("a", "workers: many");
        Problem ofEngine = Problem.error(new Position("a.yaml", 1, 11), "No format.");

        run(request -> new Reply.Checked(List.of(ofEngine), List.of()), job);

        assertThat(asked).containsExactly(new Request.Check(module.toString(), List.of(job), Map.of(), true));
        assertThat(problems.all())
                .extracting(problem -> problem.position().line())
                .containsExactly(1, 3);
    }

    @Test
    void aFailedRunNamesItsFileAndLeavesTheOthersToRun() throws IOException {
        JobFile bad = job("bad", "");
        EngineClient engine = request -> new Reply.Ran(
                ((Request.Run) request).job().equals(bad) ? List.of(Problem.error(Position.NONE, "No.")) : List.of(),
                List.of(),
                Map.of(),
                null);

        run(engine, bad, job("good", ""));

        assertThat(lines).containsExactly("Wrote " + Path.of("run", "good"), "Wrote report.html");
        assertThat(module.resolve("report.html")).content(UTF_8).contains("\"bad\"", "\"good\"");
        assertThat(problems.all()).map(Problem::toString).containsExactly("bad.yaml:1:1: No.");
    }

    private static JobFile job(String name, String glue) {
        return new JobFile(name + ".yaml", "sources: {a: {}}\nsinks: {b: {}}\nglue: {" + glue + "}\n");
    }

    private void run(EngineClient engine, JobFile... files) throws IOException {
        Engines engines = version -> request -> {
            asked.add(request);
            return engine.ask(request);
        };
        new SampleRuns(module, true, new Console(module, lines::add, lines::add, lines::add))
                .run(new ModuleJobs(module, List.of(files), Map.of(), Map.of()), engines, problems);
    }
}
