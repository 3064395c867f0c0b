package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.InParallel;
import io.github.gluesmith.plugin.release.Release;
import io.github.gluesmith.plugin.release.live.JobState;
import io.github.gluesmith.plugin.release.live.LiveSchedule;
import io.github.gluesmith.plugin.release.removal.Orphan;
import io.github.gluesmith.plugin.release.store.ReleaseHistory;
import io.github.gluesmith.spec.Hints;
import java.util.List;
import java.util.Optional;

/** Finds left-over jobs whose schedule would keep writing a sink of a job that is being deployed, as after a rename. */
record OrphanConflicts(Aws aws, Release release, List<JobPlan> jobs) {

    /** A message for each conflict. */
    List<String> findAll(List<Orphan> orphans) {
        return InParallel.map(orphans, this::findConflict).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> findConflict(Orphan orphan) {
        JobState live = JobState.read(aws, orphan.name());
        if (live.schedule().filter(LiveSchedule::enabled).isEmpty()) {
            return Optional.empty();
        }
        ReleaseHistory history =
                new ReleaseHistory(aws, release.bucket(), release.target().owner(), orphan.name());
        return history.deployed(live.release(), history.numbers())
                .map(SinkLocations::of)
                .flatMap(orphanSinks -> jobs.stream()
                        .flatMap(job -> orphanSinks
                                .findOverlap(SinkLocations.of(job.next()))
                                .map(location -> formatConflict(orphan, job, location))
                                .stream())
                        .findFirst());
    }

    private static String formatConflict(Orphan orphan, JobPlan job, String location) {
        return "Cannot deploy " + Hints.quote(job.next().job().name()) + ": the left-over Glue job "
                + Hints.quote(orphan.name()) + " has an active schedule and also writes " + location
                + ", so rows would be doubled or overwritten. Remove that job first: " + orphan.command();
    }
}
