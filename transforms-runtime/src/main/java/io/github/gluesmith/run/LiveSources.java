package io.github.gluesmith.run;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.sink.CommittedFiles;
import io.github.gluesmith.run.bind.IncrementalRules;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.incremental.Increment;
import io.github.gluesmith.run.pipeline.JobTables;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Problems;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;

/** Opens the sources of a real run, and notes in its {@link WorkDigest} what they hold. */
record LiveSources(SparkSession spark, Job job, LiveTables tables, Optional<Increment> increment, WorkDigest work) {
    /** The sources that can be opened, after noting the problems of the others. */
    Sources open(Problems problems) {
        Sources sources = new Sources(spark, Optional.empty());
        increment.ifPresent(news -> news.listings().forEach(work::add));
        job.sources().forEach(source -> problems.check(() -> open(source, sources)));
        return sources;
    }

    private void open(Source source, Sources sources) {
        if (JobTables.isTable(source)) {
            tables.open(source, sources, work);
            return;
        }
        Scalar path = job.parameters().expand(source.where());
        increment
                .flatMap(news -> news.of(source))
                .ifPresentOrElse(
                        part -> sources.open(source, part, path), () -> sources.open(source, list(source, path), path));
    }

    private SourceFiles list(Source source, Scalar path) {
        if (IncrementalRules.isHistory(source)) {
            // A rerun finds a longer history, and is the same work.
            return source.reading(() -> increment.orElseThrow().history(path));
        }
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        SourceFiles files = source.reading(() -> CommittedFiles.resolveListing(
                hadoop, path.text(), source.format().list(hadoop, path.text())));
        work.addInput(source, files);
        return files;
    }
}
