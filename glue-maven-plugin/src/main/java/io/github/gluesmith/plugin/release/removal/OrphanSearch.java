package io.github.gluesmith.plugin.release.removal;

import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.InParallel;
import io.github.gluesmith.plugin.jobs.Shell;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.job.ProjectJob;
import io.github.gluesmith.plugin.release.job.Target;
import io.github.gluesmith.plugin.release.live.GlueJobs;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the Glue jobs that a project has left behind in one environment.
 *
 * @param files the names of all of the project's job files
 * @param mvn how a command for this module and environment starts, such as {@code mvn -Pprod}
 */
public record OrphanSearch(Set<String> files, String mvn) {

    public OrphanSearch {
        files = Set.copyOf(files);
    }

    /** Takes the {@code jobs} that are being deployed, which are the ones whose names are known. */
    public List<Orphan> find(Aws aws, Target target, List<ProjectJob> jobs) {
        Set<String> names = jobs.stream().map(ProjectJob::name).collect(toSet());
        List<String> candidates = new GlueJobs(aws)
                .namesTagged(target.owner().projectTag()).stream()
                        .filter(name -> name.startsWith(target.namePrefix()) && !names.contains(name))
                        .sorted()
                        .toList();
        return InParallel.map(
                        candidates,
                        name -> new GlueJobs(aws)
                                .tagsOf(name)
                                .find()
                                .flatMap(target::fileOf)
                                .flatMap(file -> orphan(name, file, target, jobs)))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Orphan> orphan(String name, String file, Target target, List<ProjectJob> jobs) {
        boolean isDeleted = files.stream().map(Owner::tagText).noneMatch(file::equals);
        // A name that holds a parameter differs between environments, and the other names may be theirs.
        boolean isRenamed = jobs.stream()
                .anyMatch(job -> Owner.tagText(job.spec().name()).equals(file)
                        && job.parametersInName().isEmpty());
        if (!isDeleted && !isRenamed) {
            return Optional.empty();
        }
        String choice =
                isDeleted && name.equals(target.namePrefix() + file) ? "-Dglue.job=" + file : "-Dglue.orphan=" + name;
        return Optional.of(new Orphan(name, file, mvn + " glue:destroy " + Shell.word(choice)));
    }
}
