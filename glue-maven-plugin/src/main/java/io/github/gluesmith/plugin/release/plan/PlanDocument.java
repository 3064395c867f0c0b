package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.files.Sha256;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.removal.Orphan;
import io.github.gluesmith.plugin.release.store.JsonFiles;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A plan as JSON, for tools to read and for a later deploy to hold itself to.
 *
 * @param environment the account and region
 */
record PlanDocument(
        int format, String environment, boolean differs, List<String> uploads, List<Job> jobs, List<Orphan> orphans) {

    static final int FORMAT = 1;

    private static final String PLAN_AGAIN = "Make a new one with glue:plan.";

    /**
     * One job's plan.
     *
     * @param kept the names of what the job has and the project doesn't decide
     * @param wantedDigest stands for all that the project wants of the job
     * @param liveDigest stands for all that AWS has of it, which may hold others' secrets
     */
    record Job(
            String name,
            JobPlan.Action action,
            String bundle,
            List<Change> changes,
            List<String> kept,
            String wantedDigest,
            String liveDigest) {

        static Job of(JobPlan plan) {
            JobDefinition wanted = plan.next().job();
            String modified = plan.found()
                    .job()
                    .map(live -> String.valueOf(live.job().lastModifiedOn()))
                    .orElse("");
            return new Job(
                    wanted.name(),
                    plan.action(),
                    wanted.jar(),
                    plan.changes(),
                    plan.transition().kept(wanted),
                    Sha256.of(JsonFiles.text(wanted)),
                    Sha256.of(JsonFiles.text(plan.transition().current()) + modified));
        }

        /** Schemas are only told, and a promoted bundle may come without them. */
        private List<Change> effects() {
            return changes.stream()
                    .filter(change -> change.part() != Change.Part.SCHEMAS)
                    .toList();
        }

        private Optional<String> differenceFrom(Job approved) {
            String job = "the job " + Hints.quote(name);
            if (!bundle.equals(approved.bundle)) {
                return Optional.of(job + " would get " + bundle + ", not " + approved.bundle);
            } else if (!wantedDigest.equals(approved.wantedDigest)) {
                return Optional.of("the project now gives " + job + " other settings or parameters");
            } else if (!liveDigest.equals(approved.liveDigest)) {
                return Optional.of(job + " has changed in AWS since");
            } else if (action != approved.action || !effects().equals(approved.effects())) {
                return Optional.of("it lists other changes to " + job + " than a deploy would make");
            }
            return Optional.empty();
        }
    }

    void requireSame(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new ProblemException(
                    "Cannot find the plan " + file
                            + ", which glue.plan names. glue:plan writes one to target/glue/plan.json, or to -Dglue.output=FILE.");
        }
        PlanDocument approved =
                JsonFiles.read(Files.newInputStream(file), PlanDocument.class, FORMAT, "the plan " + file, PLAN_AGAIN);
        Problems problems = new Problems();
        differencesFrom(approved)
                .forEach(difference -> problems.error(
                        Position.NONE,
                        "The plan " + file + " does not hold: " + difference + ". Nothing was changed. " + PLAN_AGAIN));
        problems.throwIfErrors();
    }

    private List<String> differencesFrom(PlanDocument approved) {
        if (!environment.equals(approved.environment)) {
            return List.of("it is for " + approved.environment + ", not " + environment);
        }
        if (!names().equals(approved.names())) {
            return List.of(
                    "it is for the jobs [" + Hints.list(approved.names()) + "], not [" + Hints.list(names()) + "]");
        }
        return IntStream.range(0, jobs.size())
                .mapToObj(i -> jobs.get(i).differenceFrom(approved.jobs.get(i)))
                .flatMap(Optional::stream)
                .toList();
    }

    private List<String> names() {
        return jobs.stream().map(Job::name).toList();
    }
}
