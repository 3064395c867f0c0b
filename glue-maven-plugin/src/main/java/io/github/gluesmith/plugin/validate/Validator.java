package io.github.gluesmith.plugin.validate;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.plugin.cache.Shelf;
import io.github.gluesmith.plugin.console.Console;
import io.github.gluesmith.plugin.describe.EditorSchemas;
import io.github.gluesmith.plugin.files.Fingerprint;
import io.github.gluesmith.plugin.fork.Engines;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.jobs.Samples;
import io.github.gluesmith.plugin.maven.ModuleBuild;
import io.github.gluesmith.plugin.maven.ModuleCode;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a module's selected jobs, unless they have passed with nothing changed since. */
public final class Validator {

    /** Enough to go back and forth between a few profiles or jobs. */
    private static final int KEPT_VALIDATIONS = 8;

    private final ModuleBuild module;
    private final Console console;
    private final Shelf passed;

    public Validator(ModuleBuild module, Console console) {
        this.module = module;
        this.console = console;
        this.passed = new Shelf(module.workDirectory().resolve("validated"), KEPT_VALIDATIONS);
    }

    /** Prints the warnings, and fails on the errors. */
    public void validate(ModuleJobs jobs) throws IOException {
        validation(jobs);
    }

    /** As {@link #validate}, and gives the columns of the sinks as far as they can be told. */
    public List<Reply.SinkSchema> sinkSchemas(ModuleJobs jobs) throws IOException {
        return validation(jobs).schemas();
    }

    private Validation validation(ModuleJobs jobs) throws IOException {
        String key = keyOf(jobs);
        Optional<Validation> earlier = earlier(key);
        earlier.ifPresent(kept -> kept.warnings().forEach(console::warn));
        Validation validation = earlier.isPresent() ? earlier.get() : validateAnew(jobs, key);
        console.info("Valid: "
                + Hints.list(jobs.selected().stream().map(JobFile::jobName).toList()));
        return validation;
    }

    /** All that a validation rests on, apart from the files that it names itself. */
    private String keyOf(ModuleJobs jobs) throws IOException {
        Fingerprint key = new Fingerprint();
        jobs.selected().forEach(job -> key.texts(job.path(), job.text()));
        // The date is the default of run_date.
        return key.texts(jobs.parameters(), jobs.defaults(), module.engineSettings(), LocalDate.now(ZoneOffset.UTC))
                .finish();
    }

    /** With none to look at, compiling waits until Spark can start beside it. */
    private Optional<Validation> earlier(String key) throws IOException {
        if (passed.find(key).isEmpty()) {
            return Optional.empty();
        }
        module.compile();
        return Validation.find(passed, key);
    }

    private Validation validateAnew(ModuleJobs jobs, String key) throws IOException {
        module.startSpark(jobs, Start.FOR_CHECKS);
        Problems problems = new Problems();
        module.requireFit(jobs).forEach(problems::add);
        ModuleCode code = module.code(jobs.extensions());
        Engines engines = module.engines(code);
        // First, as an editor's help is most wanted while a job is wrong.
        EditorSchemas editorSchemas = EditorSchemas.of(module);
        editorSchemas.write(jobs, engines);

        Samples samples = jobs.samples();
        List<Path> inputs = Stream.of(
                        samples.paths(), code.files(), module.engineFiles(), List.of(editorSchemas.folder()))
                .flatMap(List::stream)
                .toList();
        String fingerprint = new Fingerprint().files(inputs).finish();
        List<Reply.SinkSchema> schemas = JobChecks.run(jobs, engines, problems);
        console.report(problems);

        Validation validation = Validation.of(
                inputs,
                fingerprint,
                problems.all().stream().map(Problem::toString).toList(),
                schemas);
        if (samples.areAllKnown()) {
            validation.keep(passed, key);
        }
        return validation;
    }
}
