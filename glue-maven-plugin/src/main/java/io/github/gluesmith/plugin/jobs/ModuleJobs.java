package io.github.gluesmith.plugin.jobs;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.plugin.glue.GlueSettings;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.Extension;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The jobs of a module or its bundle, as a goal is asked to work on them. */
public final class ModuleJobs {

    private final Path baseDirectory;
    private final List<JobFile> all;
    private final List<JobFile> selected;
    private final Map<String, String> parameters;
    private final Map<String, String> defaults;
    private final JobSpecs specs;

    /** With {@code all} selected. */
    public ModuleJobs(
            Path baseDirectory, List<JobFile> all, Map<String, String> parameters, Map<String, String> defaults) {
        this.baseDirectory = baseDirectory;
        this.all = all;
        this.selected = all;
        this.parameters = parameters;
        this.defaults = defaults;
        this.specs = new JobSpecs();
    }

    private ModuleJobs(ModuleJobs jobs, List<JobFile> selected) {
        this.baseDirectory = jobs.baseDirectory;
        this.all = jobs.all;
        this.selected = selected;
        this.parameters = jobs.parameters;
        this.defaults = jobs.defaults;
        this.specs = jobs.specs;
    }

    public Path baseDirectory() {
        return baseDirectory;
    }

    public List<JobFile> all() {
        return all;
    }

    /** The names of {@link #all}. */
    public List<String> names() {
        return all.stream().map(JobFile::jobName).toList();
    }

    /** Those that the goal works on. */
    public List<JobFile> selected() {
        return selected;
    }

    /** The {@code param} settings. Each job takes those that it declares. */
    public Map<String, String> parameters() {
        return parameters;
    }

    /** The POM's settings for every job's {@code glue:} block. */
    public Map<String, String> defaults() {
        return defaults;
    }

    /** Selects the jobs of these {@code names}, or with none all. A job or parameter that no module has is refused. */
    public ModuleJobs named(List<String> names, List<JobFolder> otherModules) {
        new KnownNames(all, otherModules, specs).require(names, parameters.keySet());
        return selecting(job -> names.isEmpty() || names.contains(job.jobName()));
    }

    public ModuleJobs withAllSelected() {
        return new ModuleJobs(this, all);
    }

    /** These jobs, with only those still selected that are {@code wanted}. */
    public ModuleJobs selecting(Predicate<JobFile> wanted) {
        return new ModuleJobs(this, selected.stream().filter(wanted).toList());
    }

    /** The selected jobs, as far as they can be read. */
    public List<JobSpec> read(Problems problems) {
        return specs.of(selected, problems);
    }

    /** As {@link #read}, leaving what is wrong in the files for validation to say. */
    public List<JobSpec> specs() {
        return read(new Problems());
    }

    /** The Glue version of each that can be read. This checks the {@code glue:} blocks, which the engine leaves alone. */
    public Map<JobFile, GlueVersion> versions(Problems problems) {
        Map<JobFile, GlueVersion> versions = new LinkedHashMap<>();
        for (JobSpec job : read(problems)) {
            ParameterValues values = ParameterValues.of(job, ParameterValues.withSamples(job, parameters), problems);
            versions.put(
                    job.file(),
                    GlueSettings.read(job, defaults, values, problems).version());
        }
        return versions;
    }

    /** The extensions that the selected jobs name. */
    public Set<Extension> extensions() {
        return specs().stream().flatMap(Extension::usedBy).collect(toSet());
    }

    /** What the selected jobs read offline. */
    public Samples samples() {
        return Samples.of(specs(), baseDirectory, parameters);
    }

    /** The selected jobs that have a source with no sample to run on. */
    public List<JobFile> lackingSamples() {
        return specs().stream()
                .filter(job -> !Samples.isComplete(job))
                .map(JobSpec::file)
                .toList();
    }

    /** The test files of all jobs, by the jobs' names. */
    public Map<String, JobFile> tests(Problems problems) {
        return new TestFolder(baseDirectory).read(names(), problems);
    }
}
