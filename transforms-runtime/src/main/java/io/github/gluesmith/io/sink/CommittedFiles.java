package io.github.gluesmith.io.sink;

import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.io.sink.CommitPlan.Change;
import io.github.gluesmith.spec.ProblemException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Corrects the listing of a source that reads a sink whose writer has committed, and not finished publishing. */
public final class CommittedFiles {

    /** The id that Spark gives to all files of one write. */
    private static final Pattern WRITE_ID = Pattern.compile("part-\\d+-([-\\p{XDigit}]{36})");

    private CommittedFiles() {}

    /**
     * The files of {@code listing} without those that a commit replaces, and with those that it has still staged.
     * Nothing is written, so read permission is enough.
     *
     * @param sourcePath the path or glob that was listed
     */
    public static SourceFiles resolveListing(Configuration hadoop, String sourcePath, SourceFiles listing) {
        List<Folder> directories = findPossibleSinks(listing).stream()
                .map(path -> Folder.at(hadoop, path))
                .toList();
        SourceFiles resolved = listing;
        for (Optional<PendingChange> pending :
                Parallel.map(directories, Folder.PARALLEL_CALLS, CommittedFiles::findPendingChange)) {
            if (pending.isPresent()) {
                resolved = pending.get().applyTo(resolved, Folder.at(hadoop, new Path(sourcePath)));
            }
        }
        return resolved;
    }

    /** All files of a write are in one sink, so the ancestors of one of them include it. */
    private static Set<Path> findPossibleSinks(SourceFiles listing) {
        Set<String> writeIds = new HashSet<>();
        Set<Path> directories = new TreeSet<>();
        for (SourceFile file : listing.files()) {
            Matcher name = WRITE_ID.matcher(file.path().getName());
            if (name.lookingAt() && writeIds.add(name.group(1))) {
                Stream.iterate(file.path().getParent(), Objects::nonNull, Path::getParent)
                        .forEach(directories::add);
            }
        }
        return directories;
    }

    private static Optional<PendingChange> findPendingChange(Folder directory) {
        SinkLog log = new SinkLog(directory);
        long turn;
        try {
            turn = log.latestTurn();
        } catch (ProblemException e) {
            // A reader needs no permission to list what lies above its path, or what is hidden in it.
            return Optional.empty();
        }
        return log.findWinner(turn)
                .flatMap(run -> log.plan(turn, run))
                .map(plan -> PlanLocator.locateSinks(plan, directory, turn))
                .filter(plan -> new Commit(plan, directory).isKnownToBeWon())
                .flatMap(plan -> plan.sinks().stream()
                        .filter(change -> PlanLocator.isAt(change, directory))
                        .findFirst()
                        .map(change -> new PendingChange(directory, change, log.stagedData(turn, plan.run()))));
    }

    private record PendingChange(Folder sink, Change change, Folder staging) {

        SourceFiles applyTo(SourceFiles listing, Folder source) {
            Map<String, SourceFile> files = new TreeMap<>();
            listing.files().forEach(file -> files.put(file.path().toString(), file));
            change.deletes().forEach(name -> files.remove(sink.child(name).toString()));
            Map<String, SourceFile> staged = staging.listDataFiles();
            String sourcePath = source.toString().replaceFirst("/$", "");
            boolean readsWholeSink = sourcePath.equals(sink.toString());
            String prefix = sourcePath.replaceFirst("[*?\\[{].*", "");
            change.moves().forEach((stagedName, name) -> {
                String target = sink.child(name).toString();
                SourceFile stagedFile = staged.get(stagedName);
                if (files.containsKey(target)
                        || !target.startsWith(prefix)
                        || (stagedFile == null && !readsWholeSink)) {
                    return;
                }
                if (stagedFile == null || !readsWholeSink) {
                    throw new ProblemException("A run has committed to " + sink
                            + " and has not finished publishing, so "
                            + "this source would miss some of its rows. Run this job again once that run has ended. "
                            + "If it has failed, first rerun the job that writes sink '" + change.name() + "'.");
                }
                files.put(stagedFile.path().toString(), stagedFile);
            });
            return new SourceFiles(List.copyOf(files.values()));
        }
    }
}
