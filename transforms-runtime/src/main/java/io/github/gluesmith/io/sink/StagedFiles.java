package io.github.gluesmith.io.sink;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.rows.reconcile.Reconciliation;
import io.github.gluesmith.spec.ProblemException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.SparkSession;

/** Finds the files to publish among those that a write left in its staging directory, and verifies that none is missing. */
final class StagedFiles {

    private final Folder staging;

    /** One for each task. A task that lost its executor just after finishing has two, and either holds all its rows. */
    private final Collection<TaskManifest> manifests;

    /** By their names in the staging directory. */
    private final Map<String, SourceFile> files = new TreeMap<>();

    StagedFiles(Folder staging) {
        this.staging = staging;
        Map<String, SourceFile> listing = staging.listDataFiles();
        this.manifests = listing.keySet().stream()
                .flatMap(name -> TaskManifest.parse(name).stream())
                .collect(toMap(TaskManifest::task, manifest -> manifest, (first, second) -> second))
                .values();
        Set<String> directories = manifests.stream()
                .map(manifest -> TaskManifest.getDirectoryName(manifest.task(), manifest.attempt()))
                .collect(toSet());
        listing.forEach((name, file) -> {
            if (directories.contains(name.split("/", 2)[0])) {
                files.put(name, file);
            }
        });
    }

    /** These files, if their tasks' manifests and their footers agree that they hold {@code rowCount} rows. */
    Staged verify(SparkSession spark, Format format, long rowCount) {
        requireEqual(
                rowCount,
                sum(TaskManifest::rowCount),
                "%,d rows were written, but the committed tasks have %,d. This Spark may ignore the output committer "
                        + "that Gluesmith sets.");
        requireEqual(sum(TaskManifest::fileCount), files.size(), "%,d files were written, but %,d would be published.");
        requireEqual(
                sum(TaskManifest::byteCount),
                files.values().stream().mapToLong(SourceFile::length).sum(),
                "%,d bytes were written, but %,d would be published.");
        format.findStoredRowCount(spark, new SourceFiles(List.copyOf(files.values())))
                .ifPresent(stored ->
                        requireEqual(rowCount, stored, "%,d rows were written, but the file footers have %,d."));
        Map<String, String> namesInSink = new TreeMap<>();
        files.keySet().forEach(name -> namesInSink.put(name, name.substring(name.indexOf('/') + 1)));
        // A format that encodes its own lines uses Spark's text writer, which names its files .txt.
        namesInSink.replaceAll((staged, name) -> name.replaceFirst("\\.txt(\\.\\w+)?$", "." + format.name() + "$1"));
        return new Staged(staging, namesInSink, rowCount);
    }

    private long sum(ToLongFunction<TaskManifest> count) {
        return manifests.stream().mapToLong(count).sum();
    }

    private void requireEqual(long expected, long actual, String template) {
        if (expected != actual) {
            throw new ProblemException("Row reconciliation failed in " + staging + ": "
                    + String.format(Locale.ROOT, template, expected, actual) + Reconciliation.REMEDY);
        }
    }
}
