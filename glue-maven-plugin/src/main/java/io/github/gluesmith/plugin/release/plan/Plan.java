package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.InParallel;
import io.github.gluesmith.plugin.release.Release;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.job.Target;
import io.github.gluesmith.plugin.release.live.GlueTriggers;
import io.github.gluesmith.plugin.release.removal.Orphan;
import io.github.gluesmith.plugin.release.removal.OrphanSearch;
import io.github.gluesmith.plugin.release.store.JsonFiles;
import io.github.gluesmith.plugin.release.store.ReleaseFile;
import io.github.gluesmith.plugin.release.store.ReleaseHistory;
import io.github.gluesmith.plugin.release.store.ReleaseStore;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The difference between what is wanted and what AWS has. Making it writes nothing, and applying it writes just that. */
public final class Plan {

    private final Aws aws;
    private final List<ReleaseFile> uploads;
    private final List<JobPlan> jobs;
    private final List<Orphan> orphans;
    private final List<String> warnings;

    /** Why it cannot be applied yet. */
    private final List<String> conflicts;

    Plan(
            Aws aws,
            List<ReleaseFile> uploads,
            List<JobPlan> jobs,
            List<Orphan> orphans,
            List<String> warnings,
            List<String> conflicts) {
        this.conflicts = conflicts;
        this.aws = aws;
        this.uploads = uploads;
        this.jobs = jobs;
        this.orphans = orphans;
        this.warnings = warnings;
    }

    /**
     * Compares {@code release} with AWS. If one job may not be changed, there is no plan for any.
     *
     * @param adopt whether jobs that the project doesn't own may be taken over
     */
    public static Plan of(Release release, Aws aws, OrphanSearch search, boolean adopt) {
        release.requireRoles();
        List<JobPlan> jobs = InParallel.map(
                release.jobs(),
                job -> JobPlan.of(
                        aws,
                        new ReleaseHistory(
                                aws, release.bucket(), release.target().owner(), job.name()),
                        release.managed(job, aws),
                        release.outline(job),
                        adopt));
        List<String> warnings = new ArrayList<>(release.warnings());
        jobs.stream()
                .filter(job -> job.action() == JobPlan.Action.ADOPT)
                .map(job -> new GlueTriggers(aws, job.found().name()))
                .forEach(
                        triggers -> warnings.addAll(triggers.warningsOfOthers("Remove it if 'schedule' replaces it.")));
        List<Orphan> orphans = orphans(aws, release.target(), search, release.jobs(), warnings);
        return new Plan(
                aws,
                release.missingFiles(aws),
                jobs,
                orphans,
                warnings,
                new OrphanConflicts(aws, release, jobs).findAll(orphans));
    }

    /** The plan of a module that has no job file, and may have had some. */
    public static Plan ofNoJobs(Target target, Aws aws, OrphanSearch search) {
        List<String> warnings = new ArrayList<>();
        return new Plan(
                aws, List.of(), List.of(), orphans(aws, target, search, List.of(), warnings), warnings, List.of());
    }

    public List<String> lines() {
        return Stream.concat(
                        uploads.stream()
                                .map(file -> "Upload " + file.uri()
                                        + (isInUse(file) ? "  [drift: edited or deleted in AWS]" : "")),
                        jobs.stream().flatMap(job -> PlanText.lines(job).stream()))
                .toList();
    }

    public List<String> warnings() {
        return Stream.of(warnings.stream(), orphans.stream().map(Orphan::warning), conflicts.stream())
                .flatMap(lines -> lines)
                .toList();
    }

    /** Such as "1 job to update, 2 unchanged". */
    public String summary() {
        return PlanText.summary(jobs, orphans);
    }

    /** Whether AWS is not as the project says, be it only by a job that is left over. */
    public boolean differs() {
        return writes() || !orphans.isEmpty();
    }

    /** Whether applying it changes anything. */
    public boolean writes() {
        return !uploads.isEmpty() || !changing().isEmpty();
    }

    public void writeJson(Path file) throws IOException {
        JsonFiles.write(document(), file);
    }

    /** Refuses to go on unless this plan does just what the one in {@code file} does, to the same state of AWS. */
    public void requireApproved(Path file) throws IOException {
        document().requireSame(file);
    }

    /** Files go first, so each job is runnable wherever this is cut off. */
    public void apply() {
        Problems problems = new Problems();
        conflicts.forEach(conflict -> problems.error(Position.NONE, conflict));
        problems.throwIfErrors();
        uploads.forEach(new ReleaseStore(aws)::upload);
        InParallel.forEach(changing(), job -> new Rollout(aws, job).run());
    }

    private boolean isInUse(ReleaseFile file) {
        return jobs.stream()
                .anyMatch(job -> job.transition().current().entries().containsValue(file.uri()));
    }

    private List<JobPlan> changing() {
        return jobs.stream().filter(job -> job.action() != JobPlan.Action.NONE).toList();
    }

    private PlanDocument document() {
        return new PlanDocument(
                PlanDocument.FORMAT,
                aws.toString(),
                differs(),
                uploads.stream().map(ReleaseFile::uri).toList(),
                jobs.stream().map(PlanDocument.Job::of).toList(),
                orphans);
    }

    /** Listing jobs needs a permission on all of them, which a deploy can do without. */
    private static List<Orphan> orphans(
            Aws aws, Target target, OrphanSearch search, List<ProjectJob> jobs, List<String> warnings) {
        Problems failure = new Problems();
        List<Orphan> orphans =
                failure.attempt(() -> search.find(aws, target, jobs)).orElse(List.of());
        failure.all().forEach(problem -> warnings.add("Cannot look for left-over jobs. " + problem.message()));
        return orphans;
    }
}
