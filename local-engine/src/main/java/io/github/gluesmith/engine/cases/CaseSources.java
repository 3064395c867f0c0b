package io.github.gluesmith.engine.cases;

import io.github.gluesmith.engine.cases.rows.InlineRows;
import io.github.gluesmith.engine.offline.LocalTables;
import io.github.gluesmith.engine.offline.OfflineJob;
import io.github.gluesmith.engine.testfile.TestCase;
import io.github.gluesmith.engine.testfile.TestCase.Given;
import io.github.gluesmith.engine.testfile.TestCase.GivenFile;
import io.github.gluesmith.engine.testfile.TestCase.GivenRows;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.Partitions;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Turns what cases give into the sources of a job. A sample is opened once for them all. */
final class CaseSources {

    private final SparkSession spark;
    private final OfflineJob offline;
    private final Job job;
    private final Map<String, Format.Scan> samples = new HashMap<>();

    /** Takes a job that is bound. */
    CaseSources(SparkSession spark, OfflineJob offline) {
        this.spark = spark;
        this.offline = offline;
        this.job = offline.bound().orElseThrow();
    }

    OfflineJob offline() {
        return offline;
    }

    Job job() {
        return job;
    }

    /**
     * Refuses the mistakes in what {@code test} gives. Its files are opened only when the sources are asked for, since a
     * file that the reader refuses is a failure of the job, which a case may expect.
     */
    Supplier<Sources> of(TestCase test) {
        Problems problems = new Problems();
        Map<Source, Supplier<Format.Scan>> scans = new LinkedHashMap<>();
        for (Given given : test.given()) {
            if (CaseTables.sinkOf(given, job).isPresent()) {
                continue;
            }
            problems.attempt(() -> source(given.name()))
                    .ifPresent(source -> problems.check(() -> scans.put(source, scan(source, given))));
        }
        problems.throwIfErrors();
        for (Source source : job.sources()) {
            problems.check(() -> scans.computeIfAbsent(source, leftOut -> {
                Format.Scan sample =
                        sample(source).or(() -> emptyHistory(source)).orElseThrow(() -> notGiven(source, test));
                return () -> sample;
            }));
        }
        problems.throwIfErrors();
        return () -> {
            Sources sources = offline.newSources();
            scans.forEach((source, scan) -> sources.open(source, scan.get()));
            return sources;
        };
    }

    private Source source(Scalar name) {
        return job.sources().stream()
                .filter(source -> source.name().equals(name.text()))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        name.position(),
                        "Cannot find the source " + name.summary() + ". "
                                + Hints.suggest(
                                        name.text(),
                                        Stream.concat(
                                                        job.sources().stream().map(Source::name),
                                                        LocalTables.sinksOf(job).stream()
                                                                .map(Job.Sink::name))
                                                .toList())));
    }

    private Supplier<Format.Scan> scan(Source source, Given given) {
        if (given instanceof GivenFile file) {
            SourceFiles files = offline.list(file.path());
            return () -> offline.newSources().scan(source, files, file.path());
        }
        GivenRows rows = (GivenRows) given;
        Format.Scan scan = InlineRows.scan(spark, rows, columns(source, rows));
        return () -> scan;
    }

    private StructType columns(Source source, GivenRows rows) {
        if (source.schema().isEmpty()) {
            return sample(source)
                    .map(sample -> sample.rows().schema())
                    .orElseGet(() -> InlineRows.inferSchema(rows, source.format()));
        }
        StructType declared = source.schema().get();
        return samplePath(source)
                .map(path -> Partitions.addTo(declared, offline.list(path)))
                .orElse(declared);
    }

    private Optional<Format.Scan> sample(Source source) {
        return samplePath(source)
                .map(path -> samples.computeIfAbsent(
                        source.name(), name -> offline.newSources().scan(source, offline.list(path), path)));
    }

    /** As in a first run. */
    private Optional<Format.Scan> emptyHistory(Source source) {
        return Optional.of(source)
                .filter(IncrementalRules::isHistory)
                .map(history -> offline.newSources().scan(history, new SourceFiles(List.of()), history.where()));
    }

    private Optional<Scalar> samplePath(Source source) {
        return source.sample().map(job.parameters()::expand);
    }

    private static ProblemException notGiven(Source source, TestCase test) {
        return new ProblemException(
                test.name().position(),
                "The case gives no rows for '" + source.name() + "', which has no 'sample' either. Add " + source.name()
                        + ": [] or some rows under 'given'.");
    }
}
