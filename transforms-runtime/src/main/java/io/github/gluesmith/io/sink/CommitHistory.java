package io.github.gluesmith.io.sink;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@link CommitSummary}s of a sink's latest commits. A summary's file name holds the keys that it is searched by, so
 * a run that is no retry lists one directory and reads no summary.
 */
public final class CommitHistory {

    static final int MAX_SUMMARIES = 100;

    private static final Pattern FILE_NAME = Pattern.compile("(\\d{1,18})-(\\w{20})-(\\w{20})-(\\w{20})\\.json");

    private final Folder directory;

    /** The parts of a summary's file name. */
    record Entry(long turn, String jobKey, String attemptKey, String workKey) {

        static Entry create(long turn, RunIdentity identity) {
            return new Entry(
                    turn,
                    computeKey(identity.job()),
                    computeKey(identity.job(), identity.attemptKey()),
                    computeKey(identity.work(), identity.bundle()));
        }

        String getFileName() {
            return turn + "-" + jobKey + "-" + attemptKey + "-" + workKey + ".json";
        }
    }

    public CommitHistory(Folder sink) {
        this.directory = new SinkLog(sink).getSummaryDirectory();
    }

    /** The summary of the latest commit of {@code job}. */
    public Optional<CommitSummary> findLatest(String job) {
        String jobKey = computeKey(job);
        return listEntries().stream()
                .filter(entry -> entry.jobKey().equals(jobKey))
                .findFirst()
                .flatMap(this::readSummary);
    }

    /** The summary of each job's latest commit, read on demand. */
    public Stream<CommitSummary> streamLatestOfEachJob() {
        Set<String> jobKeys = new HashSet<>();
        return listEntries().stream()
                .filter(entry -> jobKeys.add(entry.jobKey()))
                .flatMap(entry -> readSummary(entry).stream());
    }

    /** Latest first. */
    List<Entry> listEntries() {
        return directory.names().stream()
                .map(FILE_NAME::matcher)
                .filter(Matcher::matches)
                .map(name -> new Entry(Long.parseLong(name.group(1)), name.group(2), name.group(3), name.group(4)))
                .sorted(Comparator.comparingLong(Entry::turn).reversed())
                .toList();
    }

    Optional<CommitSummary> readSummary(Entry entry) {
        return directory.read(entry.getFileName()).map(json -> CommitSummary.parseJson(json, getFile(entry)));
    }

    Folder getFile(Entry entry) {
        return directory.child(entry.getFileName());
    }

    void deleteExpiredSummaries() {
        listEntries().stream()
                .skip(MAX_SUMMARIES)
                .forEach(entry -> getFile(entry).deleteOrWarn());
    }

    private static String computeKey(String... values) {
        return RunIdentity.computeDigest(List.of(values)).substring(0, 20);
    }
}
