package io.github.gluesmith.plugin.validate;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobChecksTest {

    @Test
    void checksTheJobsOfOneGlueVersionTogether() throws IOException {
        JobFile a = job("a", "");
        JobFile b = job("b", "version: '6.0'");
        JobFile c = job("c", "");
        ModuleJobs jobs = new ModuleJobs(Path.of("base"), List.of(a, b, c), Map.of(), Map.of("version", "5.0"));
        List<Map.Entry<String, Request>> asked = new ArrayList<>();
        Engines engines = version -> request -> {
            asked.add(Map.entry(version.label(), request));
            return new Reply.Checked(List.of(), List.of());
        };
        Problems problems = new Problems();

        JobChecks.run(jobs, engines, problems);

        assertThat(problems.all()).isEmpty();
        assertThat(asked)
                .containsExactly(
                        Map.entry("5.0", new Request.Check("base", List.of(a, c), Map.of(), false)),
                        Map.entry("6.0", new Request.Check("base", List.of(b), Map.of(), false)));
    }

    private static JobFile job(String name, String glue) {
        return new JobFile(name + ".yaml", "sources: {a: {}}\nsinks: {b: {}}\nglue: {" + glue + "}\n");
    }
}
