package io.github.gluesmith.plugin.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleJobsTest {

    private static final String JOB = "parameters: {%s: {}}\nsources: {a: {}}\nsinks: {b: {}}\n";

    @TempDir
    Path build;

    @Test
    void findsYamlFilesButNotHiddenOnes() throws IOException {
        JobFolder module = module("m", "data", "b.yml", "a.yaml", "daily/C.YAML", "._a.yaml", "a.yaml~", "notes.md");

        ModuleJobs jobs = find(module, List.of(), List.of("b"), Map.of());

        assertThat(jobs.all()).extracting(JobFile::jobName).containsExactly("a", "b", "C");
        assertThat(jobs.selected()).extracting(JobFile::path).containsExactly("src/main/glue/b.yml");
    }

    @Test
    void refusesTwoFilesOfOneJobAndNamesThatAreNoNames() throws IOException {
        JobFolder module = module("m", "data", "a.yaml", "a.yml", "a copy.yaml");

        assertThatThrownBy(module::read)
                .hasMessageContaining("src/main/glue/a copy.yaml:1:1: Invalid job name 'a copy'.")
                .hasMessageContaining("src/main/glue/a.yml:1:1: The job 'a' is also in src/main/glue/a.yaml.");
    }

    @Test
    void refusesAJobOrParameterThatNobodyHas() throws IOException {
        JobFolder module = module("m", "data", "zips.yaml");

        assertThatThrownBy(() -> find(module, List.of(), List.of("zisp"), Map.of("dta", "x")))
                .hasMessage("""
                        Cannot find the job 'zisp' in src/main/glue. Did you mean 'zips'?
                        No job declares the parameter 'dta', which glue.param.dta sets. Did you mean 'data'?""");
    }

    @Test
    void acceptsBuiltInsAndWhatAnotherModuleHas() throws IOException {
        List<JobFolder> others = List.of(module("other", "region", "sales.yaml"));
        Map<String, String> parameters = Map.of("region", "eu", "run_date", "2027-01-01", "run_id", "1");

        ModuleJobs jobs = find(module("m", "data", "zips.yaml"), others, List.of("sales"), parameters);

        assertThat(jobs.selected()).isEmpty();
    }

    @Test
    void showsTheMistakeThatHidesADeclaration() throws IOException {
        JobFolder module = module("m", "data: [", "zips.yaml");

        assertThatThrownBy(() -> find(module, List.of(), List.of(), Map.of("data", "x")))
                .hasMessageContaining("src/main/glue/zips.yaml:1:");
    }

    @Test
    void aFileIsParsedOnceAndItsProblemsAreToldToEachReader() throws IOException {
        ModuleJobs jobs = find(module("m", "no name", "zips.yaml"), List.of(), List.of(), Map.of());
        JobSpec first = jobs.specs().getFirst();
        Problems problems = new Problems();

        assertThat(jobs.withAllSelected().read(problems)).singleElement().isSameAs(first);
        assertThat(problems.all()).singleElement().asString().contains("'no name'");
    }

    private JobFolder module(String name, String parameter, String... files) throws IOException {
        for (String file : files) {
            Path path = build.resolve(name).resolve(JobFolder.PATH).resolve(file);
            Files.createDirectories(path.getParent());
            Files.writeString(path, JOB.formatted(parameter));
        }
        return new JobFolder(build.resolve(name));
    }

    private static ModuleJobs find(
            JobFolder module, List<JobFolder> others, List<String> names, Map<String, String> parameters) {
        return new ModuleJobs(module.baseDirectory(), module.read(), parameters, Map.of()).named(names, others);
    }
}
