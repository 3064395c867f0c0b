package io.github.gluesmith.run;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.sink.Publication;
import io.github.gluesmith.io.sink.RetryDetector;
import io.github.gluesmith.io.sink.RunIdentity;
import io.github.gluesmith.io.sink.SinkMode;
import io.github.gluesmith.io.sink.Staged;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.JobBinder;
import io.github.gluesmith.run.catalog.CatalogSources;
import io.github.gluesmith.run.incremental.Increment;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Pipeline;
import io.github.gluesmith.run.pipeline.RunParameters;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.run.pipeline.SharedRows;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** A run on the job's real paths: check, write aside, audit, commit, publish. */
final class LiveRun {

    private final SparkSession spark;
    private final Configuration hadoop;
    private final JobArguments arguments;
    private final Consumer<String> log;
    private final Problems problems = new Problems();

    private final Publication publication = Publication.begin(List.of());
    private final LiveFolders folders;

    /** Present for a run that moves the job's state, once its incremental sources are listed. */
    private Optional<Increment> increment = Optional.empty();

    /** A place among the staged files, which the next run clears if this one is killed. It is absent until publishing begins. */
    private Optional<Supplier<Folder>> stagedScratch = Optional.empty();

    LiveRun(SparkSession spark, JobArguments arguments, Consumer<String> log) {
        this.spark = spark;
        this.hadoop = spark.sparkContext().hadoopConfiguration();
        this.arguments = arguments;
        this.log = log;
        this.folders = new LiveFolders(hadoop, arguments);
    }

    RunSummary run(JobFile file) {
        Job whole = CatalogSources.lookUp(spark, bind(file), folders::realPath);
        increment = folders.ofState(whole).flatMap(folder -> Increment.begin(hadoop, whole, folder, publication));
        increment.ifPresent(news -> news.requireCurrentState(folders.getJobName(whole)));
        increment.ifPresent(news -> news.lines().forEach(log));
        Job written = increment.map(Increment::remainingJob).orElse(whole);
        WorkDigest work = new WorkDigest(written);
        if (written.sinks().isEmpty()) {
            return endWithNothingNew(
                    increment.orElseThrow(), work.createIdentity(folders.getJobName(whole), arguments));
        }
        LiveTables tables = new LiveTables(spark, written, folders::realPath);
        finishWritesToSources(written);
        Sources sources = new LiveSources(spark, written, tables, increment, work).open(problems);
        Pipeline checked = Pipeline.check(written, sources, problems);
        if (checked.needsRows()) {
            // No row is read for a job that has a mistake which shows without any.
            folders.targets(checked.job(), problems);
        }
        LiveSinks sinks = new LiveSinks(written, publication, folders, sources, tables, increment);
        try (SharedRows shared = new SharedRows(() -> scratch(written))) {
            Pipeline complete = checked.checkOnRows(shared, any -> true, problems);
            // Throws the job's errors, invalid paths included, before any sink is listed.
            folders.targets(complete.job(), problems);
            return run(sinks.adaptToEarlierOutput(complete), sinks, work, shared);
        }
    }

    /** Starts no Spark job. The state still notes the files that were left out or have gone. */
    private RunSummary endWithNothingNew(Increment news, RunIdentity identity) {
        if (publication.forgetFinished()) {
            log.accept("An earlier run was cut off after its commit. It is now published.");
        }
        if (!news.changesNothing()) {
            try {
                commit(identity, Map.of());
            } catch (RuntimeException e) {
                throw publication.abandon(e);
            }
        }
        return RunSummary.of(Map.of());
    }

    private RunSummary run(Pipeline checked, LiveSinks sinks, WorkDigest work, SharedRows shared) {
        List<Publication.Target> targets = folders.targets(checked.job(), problems);
        problems.all().forEach(warning -> log.accept("Warning: " + warning));
        SparkMessages.explaining(
                Position.startOf(checked.job().spec().file().path()),
                "Cannot prepare the sinks",
                () -> publication.include(targets));
        stagedScratch = Optional.of(() -> publication.scratch(targets.get(0).name()));
        RunIdentity identity = work.createIdentity(folders.getJobName(checked.job()), arguments);
        RetryDetector.Result retry = detectRetry(checked.job(), identity, sinks.tables());
        retry.logLines().forEach(log);
        RunSummary summary = retry.rowCounts()
                .map(RunSummary::of)
                .orElseGet(() -> publish(checked, sinks, shared, identity, retry.publishedSinks()));
        summary.lines().forEach(log);
        return summary;
    }

    private RetryDetector.Result detectRetry(Job job, RunIdentity identity, LiveTables tables) {
        IncrementalRules rules = new IncrementalRules(job);
        // The state moves with each commit, so a sink that an incremental source feeds is here only for new files.
        List<RetryDetector.Candidate> candidates = job.sinks().stream()
                .filter(sink -> rules.behind(sink.input().producer()).isEmpty())
                .map(sink -> new RetryDetector.Candidate(
                        sink.name(), isAppend(sink), () -> JobTables.isTable(sink) && tables.hasRows(sink)))
                .toList();
        return new RetryDetector(publication, identity)
                .detectRetry(
                        candidates, increment.filter(Increment::hasNewFiles).isPresent());
    }

    private static boolean isAppend(Sink sink) {
        return sink.mode() == SinkMode.APPEND
                && !(sink.format() instanceof TableFormat table && table.merges(sink.options()));
    }

    private Job bind(JobFile file) {
        Optional<Job> job = JobReader.read(file, problems).flatMap(spec -> {
            Map<String, String> given = arguments.parametersOf(spec, problems);
            spec.parameters().values().stream()
                    .filter(parameter -> parameter.isRequired() && !given.containsKey(parameter.name()))
                    .forEach(parameter -> problems.error(
                            parameter.position(),
                            "The parameter '" + parameter.name() + "' is required. Pass --" + parameter.name()
                                    + " VALUE."));
            ParameterValues values = RunParameters.resolve(spec, given, () -> spark, problems);
            problems.throwIfErrors();
            return new JobBinder().bind(spec, values, problems);
        });
        problems.throwIfErrors();
        return job.orElseThrow();
    }

    /** A job that reads a table which it also writes must see what a killed run committed to it. */
    private void finishWritesToSources(Job job) {
        List<Sink> read = job.sinks().stream()
                .filter(sink -> JobTables.readerOf(job, sink).isPresent())
                .toList();
        if (!read.isEmpty()) {
            List<Publication.Target> targets = folders.targets(job.withSinks(read), problems);
            SparkMessages.explaining(
                    read.get(0).position(), "Cannot prepare the sinks", () -> Publication.begin(targets));
        }
    }

    private RunSummary publish(
            Pipeline checked, LiveSinks sinks, SharedRows shared, RunIdentity identity, Set<String> publishedSinks) {
        Job job = checked.job();
        try {
            increment.ifPresent(news -> job.sinks()
                    .forEach(sink -> problems.check(() ->
                            news.validateAgainstSink(identity.job(), sink, publication.getDirectory(sink.name())))));
            job.sinks().forEach(sink -> problems.check(() -> sinks.guard(checked, sink)));
            problems.throwIfErrors();
            Map<String, Staged> staged;
            RunSummary summary;
            // Released before the commit, after which nothing may fail the run.
            try (shared) {
                Pipeline pipeline = checked.build(shared);
                staged = sinks.stage(pipeline, publishedSinks);
                summary = RunSummary.of(staged, pipeline);
            }
            summary.warnings().forEach(warning -> log.accept("Warning: " + warning.problem()));
            commit(identity, staged);
            return summary;
        } catch (RuntimeException e) {
            if (!publication.mayHaveCommitted()) {
                sinks.tables().abortWrites(e);
            }
            throw publication.abandon(e);
        }
    }

    private void commit(RunIdentity identity, Map<String, Staged> sinks) {
        Map<String, Staged> staged = new HashMap<>(sinks);
        increment.ifPresent(news -> staged.put(Publication.Target.STATE, news.stage()));
        publication.commit(
                identity, staged, increment.map(Increment::createCheckpoints).orElse(List.of()));
    }

    private Folder scratch(Job job) {
        String own = "gluesmith-" + UUID.randomUUID();
        return arguments
                .tempDir()
                .map(folder -> Folder.at(hadoop, new Path(folder)).child(own))
                .or(() -> stagedScratch.map(Supplier::get))
                .orElseGet(() -> {
                    Path firstSink = new Path(
                            job.parameters().expand(job.sinks().get(0).folder()).text());
                    return Folder.at(hadoop, folders.realPath(firstSink)).child("_" + own);
                });
    }
}
