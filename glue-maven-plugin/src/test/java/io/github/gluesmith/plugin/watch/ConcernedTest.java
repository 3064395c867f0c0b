package io.github.gluesmith.plugin.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcernedTest {

    private static JobFile job(String name, String sample) {
        return new JobFile("src/main/glue/" + name + ".yaml", """
                parameters: {data: {default: data}}
                sources: {in: {format: csv, path: in, sample: "%s"}}
                sinks: {out: {input: in, format: csv, path: out}}
                """.formatted(sample));
    }

    @ParameterizedTest
    @CsvSource({
        "src/main/glue/a.yaml,      a",
        "data/a/part-2.csv,         a",
        "src/test/glue/b.test.yaml, b",
        "b.csv,                     b",
        "c.csv,                     b c",
        "target/classes/My.class,   a b c"
    })
    void aFileConcernsTheJobsThatUseIt(String file, String names, @TempDir Path module) throws IOException {
        Files.writeString(
                Files.createDirectories(module.resolve("src/test/glue")).resolve("b.test.yaml"),
                "cases: {x: {given: {in: c.csv}}}");
        List<JobFile> jobs = List.of(job("a", "${data}/a"), job("b", "b.csv"), job("c", "c.csv"));

        ModuleJobs concerned =
                Concerned.by(Set.of(module.resolve(file)), new ModuleJobs(module, jobs, Map.of(), Map.of()));

        assertThat(concerned.selected()).extracting(JobFile::jobName).containsExactly(names.split(" "));
    }
}
