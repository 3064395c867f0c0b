package io.github.gluesmith.plugin;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.plugin.bundle.EntryTime;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.JobFolder;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.release.BuiltBundle;
import io.github.gluesmith.plugin.validate.Validator;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that works on a module's jobs, and passes over a module that has none. */
abstract class JobsMojo extends EngineMojo {

    /** The jobs to work on, with commas between them, each by its file's name without the extension. Default: all. */
    @Parameter(property = "glue.job")
    private @Nullable String job;

    /**
     * Values for the jobs' parameters, as <code>&lt;NAME&gt;value&lt;/NAME&gt;</code>. Each is also the property
     * <code>glue.param.NAME</code>. A name that no job declares is an error.
     */
    @Parameter
    private Map<String, @Nullable String> param = Map.of();

    /**
     * Glue settings for every job that doesn't state its own, under the keys of a job file's <code>glue:</code> block, as in <code>&lt;workers&gt;4&lt;/workers&gt;</code>.
     * Each is also the property <code>glue.defaults.KEY</code>.
     */
    @Parameter
    private Map<String, @Nullable String> defaults = Map.of();

    /** For goals that write the bundle, the time of its entries, in ISO 8601 or as seconds since 1970. Where the project sets none it is a constant, so the same input gives the same jar. */
    @Parameter(defaultValue = "${project.build.outputTimestamp}")
    private String outputTimestamp = "";

    /** Does the goal's work, on at least one selected job. */
    abstract void perform(ModuleJobs jobs) throws IOException;

    @Override
    void perform() throws IOException {
        if (isAggregate(project)) {
            passOver("a module with the packaging 'pom'");
        } else if (!hasJobs(project)) {
            performWithoutJobs();
        } else {
            performOn(jobFolder(project).read());
        }
    }

    void performWithoutJobs() throws IOException {
        passOver("a module with no job file in " + JobFolder.PATH);
    }

    /** Does the goal's work on those of {@code files} that are selected. */
    final void performOn(List<JobFile> files) throws IOException {
        ModuleJobs jobs = select(files);
        if (jobs.selected().isEmpty()) {
            passOver("a module with none of the jobs that glue.job names");
        } else {
            perform(jobs);
        }
    }

    final List<String> jobNames() {
        return settings().list("job", job);
    }

    /** For a goal that shouldn't work on several jobs by default. */
    final void requireJobNamed(ModuleJobs jobs) {
        if (jobs.all().size() > 1 && jobNames().isEmpty()) {
            throw new ProblemException("This module has several jobs. Name one with -Dglue.job=NAME. Choose from: "
                    + Hints.list(jobs.names()) + ".");
        }
    }

    /** The POM's settings for every job's {@code glue:} block. */
    final Map<String, String> glueDefaults() {
        return settings().map("defaults", defaults);
    }

    /** Validates the selected jobs, then bundles all, so that the choice of jobs never changes the jar. */
    final BuiltBundle validateAndBundle(ModuleJobs jobs) throws IOException {
        EntryTime time = EntryTime.parse(outputTimestamp);
        List<Reply.SinkSchema> schemas = new Validator(module(), console()).sinkSchemas(jobs);
        List<String> glueVersions = jobs.withAllSelected().versions(new Problems()).values().stream()
                .map(GlueVersion::label)
                .distinct()
                .toList();
        BuiltBundle built = new BuiltBundle(module().bundle(jobs, time), glueVersions, schemas);
        built.writeNotes();
        return built;
    }

    final Engines engines(ModuleJobs jobs) throws IOException {
        return module().engines(jobs);
    }

    /** The module's job {@code files}, with the settings of this goal. */
    final ModuleJobs select(List<JobFile> files) {
        List<JobFolder> otherModules = session.getAllProjects().stream()
                .filter(module -> !module.equals(project) && !isAggregate(module))
                .map(EngineMojo::jobFolder)
                .toList();
        return new ModuleJobs(baseDirectory(), files, settings().map("param", param), glueDefaults())
                .named(jobNames(), otherModules);
    }
}
