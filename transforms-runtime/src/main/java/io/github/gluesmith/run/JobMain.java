package io.github.gluesmith.run;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.run.pipeline.JobSession;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The entry point of a bundle, on Glue and under {@code spark-submit}. It returns or throws, and never exits. */
public final class JobMain {

    private JobMain() {}

    public static void main(String[] args) throws IOException {
        try {
            JobArguments arguments = JobArguments.parse(List.of(args));
            JobFile file = bundledJob(arguments.job());
            SparkSession spark = JobSession.pin(SparkSession.builder().getOrCreate());
            Parallel.onDeepStack(() -> runJob(spark, arguments, file, System.out::println));
        } catch (ProblemException e) {
            // The message says it all, and frames of ours would only bury it. A cause keeps its own.
            e.setStackTrace(new StackTraceElement[0]);
            throw e;
        }
    }

    static RunSummary runJob(SparkSession spark, JobArguments arguments, JobFile file, Consumer<String> log) {
        Supplier<RunSummary> run = () -> new LiveRun(spark, arguments, log).run(file);
        return arguments.logsValues() ? run.get() : LogRedaction.runRedacted(spark.sparkContext(), run);
    }

    private static JobFile bundledJob(Optional<String> wanted) throws IOException {
        List<String> jobs = resource(JobFile.BUNDLE_INDEX, JobFile.BUNDLE_INDEX)
                .text()
                .lines()
                .toList();
        if (wanted.isEmpty() && jobs.size() != 1) {
            throw new ProblemException(
                    "Say which job to run with --" + JobArguments.JOB + ". Choose from: " + Hints.list(jobs) + ".");
        }
        String name = wanted.orElse(jobs.get(0));
        if (!jobs.contains(name)) {
            throw new ProblemException("The bundle has no job " + Hints.quote(name) + ". " + Hints.suggest(name, jobs));
        }
        return resource(JobFile.BUNDLE_FOLDER + name + ".yaml", name + ".yaml");
    }

    private static JobFile resource(String entry, String path) throws IOException {
        try (InputStream bytes = JobMain.class.getResourceAsStream("/" + entry)) {
            if (bytes == null) {
                throw new ProblemException("The jar has no " + entry + ". Run the one that 'mvn glue:bundle' writes.");
            }
            return JobFile.read(path, bytes);
        }
    }
}
