package io.github.gluesmith.plugin.watch;

import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which jobs are worth running again. */
final class Concerned {

    private Concerned() {}

    /** The selected jobs that use a changed file. One that is no job's own, such as a class, concerns them all. */
    static ModuleJobs by(Set<Path> changed, ModuleJobs jobs) {
        Map<String, JobFile> tests = jobs.tests(new Problems());
        Set<Path> unclaimed = new HashSet<>(changed);
        Set<JobFile> concerned = new HashSet<>();
        for (JobFile job : jobs.all()) {
            List<JobFile> test = Stream.ofNullable(tests.get(job.jobName())).toList();
            List<Path> own = Stream.concat(
                            Stream.concat(Stream.of(job), test.stream())
                                    .map(file -> jobs.baseDirectory().resolve(file.path())),
                            jobs.withAllSelected().selecting(job::equals).samples().paths().stream())
                    .toList();
            for (Path file : changed) {
                boolean isOwn = own.stream().anyMatch(file::startsWith);
                if (isOwn) {
                    unclaimed.remove(file);
                }
                if (isOwn || test.stream().anyMatch(cases -> mayGive(cases, file))) {
                    concerned.add(job);
                }
            }
        }
        return unclaimed.isEmpty() ? jobs.selecting(concerned::contains) : jobs;
    }

    /** A case may be given another job's sample, or the folder that holds it. */
    private static boolean mayGive(JobFile cases, Path file) {
        String folder = Pattern.quote(String.valueOf(file.resolveSibling("").getFileName()));
        return cases.text().contains(String.valueOf(file.getFileName()))
                || Pattern.compile("\\b" + folder + "/?(?![\\w/.-])")
                        .matcher(cases.text())
                        .find();
    }
}
