package io.github.gluesmith.io.sink;

import io.github.gluesmith.io.sink.CommitPlan.Change;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the sinks of a plan, which names them by absolute paths, after they may have been moved or copied. */
final class PlanLocator {

    private PlanLocator() {}

    /**
     * The plan with the paths that its sinks have now, given that it was read from {@code directory}. The plan of a copy
     * never acts on the original.
     *
     * @throws ProblemException unless the sinks were moved together, or not at all
     */
    static CommitPlan locateSinks(CommitPlan plan, Folder directory, long turn) {
        if (plan.sinks().stream().anyMatch(change -> isAt(change, directory))) {
            return plan;
        }
        // A follow-up's payload has absolute locations too, which only its kind understands.
        boolean isRelocatable =
                plan.sinks().stream().allMatch(change -> change.followUps().isEmpty());
        return plan.sinks().stream()
                .filter(change -> isRelocatable && change.turn() == turn)
                .flatMap(change ->
                        relocate(plan, change.path(), directory.toString().replaceFirst("/$", "")).stream())
                .filter(relocated -> relocated.sinks().stream()
                        .allMatch(change ->
                                new SinkLog(directory.other(change.path())).hasRecordOf(change.turn(), plan.run())))
                .findFirst()
                .orElseThrow(() -> createMovedError(plan, directory, "that directory is not among its paths"));
    }

    static boolean isAt(Change change, Folder directory) {
        return normalizePath(change.path()).equals(normalizePath(directory.toString()));
    }

    static ProblemException createMovedError(CommitPlan plan, Folder directory, String cause) {
        return new ProblemException("Cannot finish the interrupted run " + plan.run() + " in " + directory + ": "
                + cause
                + ". It wrote to "
                + String.join(", ", plan.sinks().stream().map(Change::path).toList())
                + ". Restore those directories and run the job on them once, before you move, copy or delete any. "
                + "To abandon the run's unpublished rows instead, delete " + directory.child("_gluesmith/staging")
                + ".");
    }

    /** Replaces, in every path, the prefix by which {@code oldPath} differs from {@code newPath}. */
    private static Optional<CommitPlan> relocate(CommitPlan plan, String oldPath, String newPath) {
        String oldRoot = oldPath.replaceFirst("/$", "");
        String newRoot = newPath;
        while (oldRoot.contains("/") && newRoot.endsWith(oldRoot.substring(oldRoot.lastIndexOf('/')))) {
            oldRoot = Folder.parentOf(oldRoot);
            newRoot = Folder.parentOf(newRoot);
        }
        List<Change> changes = new ArrayList<>();
        for (Change change : plan.sinks()) {
            if (!(change.path() + "/").startsWith(oldRoot + "/")) {
                return Optional.empty();
            }
            changes.add(change.withPath(newRoot + change.path().substring(oldRoot.length())));
        }
        return Optional.of(new CommitPlan(plan.version(), plan.run(), plan.work(), changes));
    }

    private static String normalizePath(String path) {
        return path.replaceFirst("(?i)^s3[an]?:", "s3:").replaceFirst("/$", "");
    }
}
