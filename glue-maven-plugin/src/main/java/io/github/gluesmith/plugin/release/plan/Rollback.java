package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.InParallel;
import io.github.gluesmith.plugin.release.job.JobFields;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.live.JobState;
import io.github.gluesmith.plugin.release.live.StatePlace;
import io.github.gluesmith.plugin.release.store.Bucket;
import io.github.gluesmith.plugin.release.store.ReleaseHistory;
import io.github.gluesmith.plugin.release.store.ReleaseRecord;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The releases of one job, and the way back to one of them. It needs nothing of the project but the job's name. */
public final class Rollback {

    private static final int MOST_LISTED = 20;

    private final Aws aws;
    private final String job;
    private final ReleaseHistory history;
    private final List<Integer> numbers;
    private final JobState live;
    private final Optional<ReleaseRecord> deployed;

    public Rollback(Aws aws, Bucket bucket, Owner owner, String job) {
        this.aws = aws;
        this.job = job;
        this.history = new ReleaseHistory(aws, bucket, owner, job);
        this.numbers = history.numbers();
        if (numbers.isEmpty()) {
            throw new ProblemException("The job " + Hints.quote(job) + " has no release in " + history.folderUri()
                    + ". Check glue.bucket and glue.namePrefix, or deploy it first.");
        }
        this.live = JobState.read(aws, job);
        this.deployed = history.deployed(live.release(), numbers);
    }

    /** The newest releases, newest first. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of("Releases of the job " + Hints.quote(job) + ":"));
        lines.addAll(InParallel.map(numbers.stream().limit(MOST_LISTED).toList(), this::line));
        if (numbers.size() > MOST_LISTED) {
            lines.add("  and " + (numbers.size() - MOST_LISTED) + " older, in " + history.folderUri());
        }
        return lines;
    }

    /**
     * The plan that restores {@code release}.
     *
     * @param release by default the one that the job had before. If the job is rolled back already, it is the one that
     *     was restored: a build that is repeated finishes the rollback, and never goes further back.
     */
    public Plan plan(Optional<String> release, boolean adopt) {
        ReleaseRecord wanted = history.read(release.map(this::number).orElseGet(this::previous));
        for (String file : List.of(wanted.job().jar(), wanted.job().setting(JobFields.SCRIPT))) {
            if (!history.holds(file)) {
                throw new ProblemException(
                        "Cannot restore release " + wanted.number() + ", as " + file
                                + " is gone. Choose another with -Dglue.release=NUMBER, and let no lifecycle rule expire them.");
            }
        }
        JobPlan plan = JobPlan.of(aws, history, StatePlace.kept(wanted.job(), live), wanted.outline(), adopt)
                .restoring(wanted.number());
        List<String> warnings = new ArrayList<>();
        deployed.ifPresent(last -> warnings.addAll(OutlineChanges.warningsOfTables(last.outline(), wanted.outline())));
        if (release.isEmpty() && isRolledBack()) {
            warnings.add("The job is rolled back already. To go further, pass -Dglue.release=NUMBER.");
        }
        return new Plan(aws, List.of(), List.of(plan), List.of(), warnings, List.of());
    }

    private int number(String typed) {
        return numbers.stream()
                .filter(number -> number.toString().equals(typed))
                .findFirst()
                .orElseThrow(() -> new ProblemException("The job " + Hints.quote(job) + " has no release "
                        + Hints.quote(typed) + ". Choose from: "
                        + Hints.list(numbers.stream().map(String::valueOf).toList()) + "."));
    }

    private int previous() {
        return deployed.map(last -> isRolledBack() ? last.restores() : last.previous())
                .filter(numbers::contains)
                .orElseThrow(() -> new ProblemException("No earlier release of the job " + Hints.quote(job)
                        + " is known. To restore one of the list, pass -Dglue.release=NUMBER."));
    }

    private boolean isRolledBack() {
        return deployed.filter(last -> last.restores() > 0).isPresent();
    }

    private String line(int number) {
        ReleaseRecord release = history.read(number);
        boolean isDeployed = deployed.filter(last -> last.number() == number).isPresent();
        return String.format(
                Locale.ROOT,
                "%5d  %s  bundle %s  %s  by %s%s%s",
                number,
                release.time().replaceFirst("\\.\\d+", ""),
                PlanText.shortHash(release.job().jar()),
                JobFields.summary(release.job()),
                release.by().substring(release.by().lastIndexOf(':') + 1),
                release.restores() == 0 ? "" : "  (copy of " + release.restores() + ")",
                isDeployed ? "  <- deployed" : "");
    }
}
