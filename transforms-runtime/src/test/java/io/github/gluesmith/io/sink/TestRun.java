package io.github.gluesmith.io.sink;

import io.github.gluesmith.spec.Position;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** One attempt of a job without Spark. It writes one file to each partition, and the file's name stands for its rows. */
final class TestRun {

    private final Publication publication;
    private final Map<String, SinkMode> sinks;
    private final RunIdentity identity;

    /** Starts the attempt, which finishes any interrupted commit in its sinks. */
    TestRun(Configuration hadoop, Path lake, Map<String, SinkMode> sinks, RunIdentity identity) {
        this.sinks = new TreeMap<>(sinks);
        this.identity = identity;
        this.publication = Publication.begin(this.sinks.entrySet().stream()
                .map(sink -> new Publication.Target(
                        sink.getKey(),
                        Position.NONE,
                        openDirectory(hadoop, lake.resolve(sink.getKey())),
                        sink.getValue()))
                .toList());
    }

    static Configuration createConfiguration() {
        return MortalFileSystem.killedAfter(Integer.MAX_VALUE);
    }

    static Folder openDirectory(Configuration hadoop, Path directory) {
        return Folder.at(hadoop, new org.apache.hadoop.fs.Path(directory.toString()));
    }

    static RunIdentity createIdentity(String job, String runId, int inputVersion, RunIdentity.Determinism determinism) {
        return new RunIdentity(
                job,
                runId,
                job,
                job + "." + inputVersion,
                "bundle",
                determinism,
                Map.of("in", Map.of("in.csv", "v" + inputVersion)));
    }

    /** What a reader sees: {@code PARTITION/WORK} for each file, sorted. */
    static List<String> listRows(Path sink) {
        return toRows(openDirectory(createConfiguration(), sink).dataFiles().stream());
    }

    static List<String> toRows(Stream<String> files) {
        return files.map(file -> file.replaceFirst(".*(p=\\d/)part-.*_", "$1"))
                .sorted()
                .toList();
    }

    void publishPartitions(List<String> partitions) {
        RetryDetector.Result retry = new RetryDetector(publication, identity)
                .detectRetry(
                        sinks.entrySet().stream()
                                .map(sink -> new RetryDetector.Candidate(
                                        sink.getKey(), sink.getValue() == SinkMode.APPEND, () -> false))
                                .toList(),
                        false);
        if (retry.rowCounts().isPresent()) {
            return;
        }
        try {
            Map<String, Staged> staged = new TreeMap<>();
            for (String sink : sinks.keySet()) {
                String fileName = "part-0-" + UUID.randomUUID() + "_" + identity.work();
                Map<String, String> files = new TreeMap<>();
                partitions.forEach(
                        partition -> files.put("0-0/" + partition + "/" + fileName, partition + "/" + fileName));
                files.keySet().forEach(name -> publication.staging(sink).write(name, new byte[1]));
                staged.put(sink, new Staged(publication.staging(sink), files, files.size()));
            }
            staged.keySet().removeAll(retry.publishedSinks());
            publication.commit(identity, staged, List.of());
        } catch (RuntimeException e) {
            throw publication.abandon(e);
        }
    }
}
