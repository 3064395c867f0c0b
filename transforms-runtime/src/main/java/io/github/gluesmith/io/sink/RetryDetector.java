package io.github.gluesmith.io.sink;

import io.github.gluesmith.io.sink.CommitHistory.Entry;
import io.github.gluesmith.io.sink.RunIdentity.Determinism;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Finds the sinks that already hold a run's rows, because an earlier attempt published them. */
public final class RetryDetector {

    /**
     * A sink that a retry could write twice.
     *
     * @param appends whether writing it twice duplicates rows
     * @param hasRows is asked only about a table, whose files its summaries don't list
     */
    public record Candidate(String name, boolean appends, BooleanSupplier hasRows) {}

    /**
     * What earlier attempts have published.
     *
     * @param rowCounts by sink, present if they have published everything
     * @param publishedSinks the sinks that must not get the rows again
     */
    public record Result(Optional<Map<String, Long>> rowCounts, Set<String> publishedSinks, List<String> logLines) {}

    private record Match(long rowCount, boolean appends, boolean isSameRun, Folder summaryFile) {}

    private final Publication publication;
    private final RunIdentity identity;

    /** The sinks must be among the targets of {@code publication}. */
    public RetryDetector(Publication publication, RunIdentity identity) {
        this.publication = publication;
        this.identity = identity;
    }

    /**
     * Call before writing. Work that only replaces output is safe to repeat, so it is skipped only if its run id is the
     * same, or its commit was finished just now.
     *
     * @param hasNewRows whether the job has other sinks too, whose rows are known to be new
     * @throws ProblemException if appending would duplicate some rows, and not appending would lose others
     */
    public Result detectRetry(List<Candidate> sinks, boolean hasNewRows) {
        // This also knows a run of another bundle, and one of a release that wrote no commit summaries.
        Optional<Map<String, Long>> recovered = publication.alreadyDone(identity.work());
        if (recovered.isPresent() && !hasNewRows && identity.determinism() != Determinism.NONDETERMINISTIC) {
            return new Result(
                    recovered,
                    recovered.get().keySet(),
                    List.of("An earlier run of this same work was cut off after its commit. It is now published."));
        }
        Map<String, Match> matches = new LinkedHashMap<>();
        sinks.forEach(sink -> findMatch(sink).ifPresent(match -> matches.put(sink.name(), match)));
        boolean isComplete = !hasNewRows
                && matches.size() == sinks.size()
                && matches.values().stream().anyMatch(match -> match.appends() || match.isSameRun());
        Map<String, Long> rowCounts = new LinkedHashMap<>();
        List<String> logLines = new ArrayList<>();
        matches.forEach((sink, match) -> {
            if (isComplete || match.appends()) {
                rowCounts.put(sink, match.rowCount());
                logLines.add("Sink '" + sink + "': already published by an earlier run with the same "
                        + (match.isSameRun() ? "run id" : "bundle, parameters and input files")
                        + ", so this run writes no rows to it. To write them again, delete " + match.summaryFile());
            }
        });
        return new Result(isComplete ? Optional.of(rowCounts) : Optional.empty(), rowCounts.keySet(), logLines);
    }

    private Optional<Match> findMatch(Candidate sink) {
        Folder directory = publication.getDirectory(sink.name());
        CommitHistory history = new CommitHistory(directory);
        Entry own = Entry.create(0, identity);
        // Any later commit may have changed what a replacing sink holds.
        List<Entry> entries = history.listEntries().stream()
                .limit(sink.appends() ? Long.MAX_VALUE : 1)
                .toList();
        // A commit of other input matters only if no commit has this input.
        List<ProblemException> changedInputErrors = new ArrayList<>();
        for (Entry entry : entries) {
            boolean isSameRun = entry.attemptKey().equals(own.attemptKey());
            boolean isSameWork =
                    entry.workKey().equals(own.workKey()) && identity.determinism() == Determinism.DETERMINISTIC;
            boolean mayBeRecovered = entry.equals(entries.get(0))
                    && entry.jobKey().equals(own.jobKey())
                    && publication.hasRecovered(sink.name(), entry.turn())
                    && identity.determinism() != Determinism.NONDETERMINISTIC;
            CommitSummary summary = isSameRun || isSameWork || mayBeRecovered
                    ? history.readSummary(entry).orElse(null)
                    : null;
            if (summary == null || !(isSameRun || summary.definition().equals(identity.definition()))) {
                continue;
            }
            Optional<String> changedInput = identity.findChangedInput(summary.inputs());
            if (!sink.appends()
                    && (changedInput.isPresent() || !summary.definition().equals(identity.definition()))) {
                continue;
            }
            if (holdsRows(sink, directory, summary, history.getFile(entry))) {
                if (changedInput.isEmpty()) {
                    return Optional.of(
                            new Match(summary.rowCount(), sink.appends(), isSameRun, history.getFile(entry)));
                }
                if (summary.rowCount() > 0) {
                    changedInputErrors.add(createChangedInputError(sink, changedInput.get(), isSameRun));
                }
            }
        }
        if (!changedInputErrors.isEmpty()) {
            throw changedInputErrors.get(0);
        }
        return Optional.empty();
    }

    /** Output that has been deleted since its commit is published again. */
    private static boolean holdsRows(Candidate sink, Folder directory, CommitSummary summary, Folder summaryFile) {
        if (summary.files().isEmpty()) {
            return summary.rowCount() == 0 || sink.hasRows().getAsBoolean();
        }
        Set<String> present = new HashSet<>(directory.dataFiles());
        List<String> missing =
                summary.files().stream().filter(file -> !present.contains(file)).toList();
        if (sink.appends()
                && !missing.isEmpty()
                && missing.size() < summary.files().size()) {
            throw new ProblemException("An earlier run appended the same rows to sink '" + sink.name()
                    + "', and only some of its files remain: " + directory.child(missing.get(0))
                    + " is missing. Appending would duplicate the other rows. Delete the remaining files, which "
                    + summaryFile + " lists, or delete that summary to append all rows again.");
        }
        return missing.isEmpty();
    }

    private static ProblemException createChangedInputError(Candidate sink, String input, boolean isSameRun) {
        return new ProblemException("An earlier attempt of this run committed its rows to sink '" + sink.name()
                + "', and they are now published. Since then the input has changed: " + input
                + ". This attempt appended nothing. To append all of the current input as well, "
                + (isSameRun ? "start a run with a new run id." : "run the job again."));
    }
}
