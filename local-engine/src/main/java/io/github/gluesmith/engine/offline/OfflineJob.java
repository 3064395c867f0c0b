package io.github.gluesmith.engine.offline;

import io.github.gluesmith.engine.spark.LocalFiles;
import io.github.gluesmith.engine.spark.Scratch;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.JobBinder;
import io.github.gluesmith.run.catalog.CatalogSources;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.RunParameters;
import io.github.gluesmith.run.pipeline.SharedRows;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.ParameterValues;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** A job with its samples in place of its paths, and the problems found in it so far. */
public final class OfflineJob {

    /** It is in the engine, which no bundle holds, so no deployed run can get it. */
    private static final String LOCAL_KEY = "GLUESMITH LOCAL KEY - NOT A SECRET - FOR SAMPLES ONLY";

    private final Supplier<SparkSession> spark;
    private final Path baseDirectory;
    private final Problems problems;
    private final Optional<Job> bound;

    private OfflineJob(Supplier<SparkSession> spark, Path baseDirectory, Problems problems, Optional<Job> bound) {
        this.spark = spark;
        this.baseDirectory = baseDirectory;
        this.problems = problems;
        this.bound = bound;
    }

    /** Checks the structure and arguments, which starts Spark only to compute a parameter. */
    public static OfflineJob bind(
            Supplier<SparkSession> spark, String baseDirectory, JobFile file, Map<String, String> given) {
        Problems problems = new Problems();
        Optional<Job> bound = JobReader.read(file, problems).flatMap(spec -> {
            ParameterValues values =
                    RunParameters.resolve(spec, ParameterValues.withSamples(spec, given), spark, problems);
            return new JobBinder().bind(spec, values, problems);
        });
        return new OfflineJob(spark, Path.of(baseDirectory), problems, bound);
    }

    /** This job, with each source that is a table having the columns of its {@code schema_file}. */
    public OfflineJob withSchemaFiles() {
        return new OfflineJob(spark, baseDirectory, problems, bound.flatMap(this::typed));
    }

    /** The job, unless it has a problem of structure or arguments. */
    public Optional<Job> bound() {
        return bound;
    }

    public Problems problems() {
        return problems;
    }

    /** A place for the rows that steps share, until it is closed. */
    public SharedRows sharedRows() {
        return new SharedRows(
                () -> LocalFiles.folder(spark.get(), Scratch.create().path()));
    }

    /**
     * Checks the columns and types of a job that is {@link #bound()}, as far as its samples and schemas tell them.
     *
     * @param needsSamples whether a source without one is an error, as it is for a run
     */
    public Pipeline checkColumns(boolean needsSamples, SharedRows shared) {
        Job job = bound.orElseThrow();
        Sources sources = newSources();
        job.sources().forEach(source -> problems.check(() -> open(job, source, sources, needsSamples)));
        return Pipeline.check(job, sources, problems)
                .checkOnRows(shared, source -> source.sample().isPresent(), problems);
    }

    /** With none open yet. */
    public Sources newSources() {
        return new Sources(spark.get(), Optional.of(LOCAL_KEY));
    }

    /** The files of a sample, whose path starts in the module's folder. */
    public SourceFiles list(Node.Scalar sample) {
        return SparkMessages.explaining(sample.position(), "Cannot read the sample", () -> {
            Path path = baseDirectory.resolve(sample.text());
            if (!Files.exists(path)) {
                throw new ProblemException("Cannot find the sample " + sample.summary()
                        + ". Name a local file or folder, from the folder that holds pom.xml.");
            }
            return LocalFiles.list(spark.get(), path);
        });
    }

    private Optional<Job> typed(Job job) {
        List<Source> sources = new ArrayList<>();
        for (Source source : job.sources()) {
            problems.check(() -> sources.add(CatalogSources.offline(source, job.parameters(), baseDirectory)));
        }
        return problems.hasErrors() ? Optional.empty() : Optional.of(job.withSources(sources));
    }

    private void open(Job job, Source source, Sources sources, boolean needsSample) {
        if (source.sample().isPresent()) {
            Node.Scalar sample = job.parameters().expand(source.sample().get());
            sources.open(source, list(sample), sample);
        } else if (needsSample && !IncrementalRules.isHistory(source)) {
            problems.error(
                    source.position(),
                    "Source '" + source.name()
                            + "' has no 'sample' to run on. Name a small local file or folder, as in "
                            + "sample: src/test/glue/samples/" + source.name() + "."
                            + (source.table().isPresent()
                                    ? "csv"
                                    : source.format().name()));
        } else if (source.schema().isPresent()) {
            sources.open(source, new SourceFiles(List.of()), source.where());
        } else {
            problems.warn(
                    source.position(),
                    "Cannot check the columns and types of what reads '" + source.name()
                            + "', as it has neither a 'schema' nor a 'sample'. Give it one"
                            + (source.table().isPresent()
                                    ? ", or a 'schema_file' for glue:pull-schema to write."
                                    : "."));
        }
    }
}
