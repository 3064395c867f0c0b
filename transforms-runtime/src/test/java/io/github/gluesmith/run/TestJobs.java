package io.github.gluesmith.run;

import io.github.gluesmith.TestSpark;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.run.pipeline.JobSession;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs job files on a folder, which they know as the parameter {@code data}. */
public record TestJobs(SparkSession spark, Path folder) {

    public TestJobs(Path folder) {
        this(JobSession.pin(TestSpark.fresh()), folder);
    }

    public RunSummary run(String yaml, String... arguments) {
        List<String> words = new ArrayList<>(List.of("--data", folder.toString()));
        words.addAll(List.of(arguments));
        String parameters = yaml.contains("parameters:") ? "" : "\nparameters: {data: {}}";
        return new LiveRun(spark, JobArguments.parse(words), line -> {})
                .run(new JobFile("job.yaml", yaml + parameters));
    }

    public void write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A Parquet sink as stock Spark reads it. */
    public Dataset<Row> parquet(String name) {
        return spark.read()
                .option("__globPaths__", false)
                .parquet(folder.resolve(name).toString());
    }

    /** Each row of a Parquet sink as its cells with commas between them, sorted. */
    public List<String> rows(String name) {
        return parquet(name).collectAsList().stream()
                .map(row -> row.mkString(","))
                .sorted()
                .toList();
    }

    public List<String> dataFiles(String name) {
        return SourceFiles.list(new Configuration(), folder.resolve(name)).files().stream()
                .map(SourceFiles.SourceFile::name)
                .toList();
    }
}
