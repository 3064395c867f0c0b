package io.github.gluesmith.plugin.jobs;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Refuses the names of jobs and parameters that nobody has. One command line serves a whole build, so it is enough that
 * one of the {@code otherModules} has them.
 */
record KnownNames(List<JobFile> own, List<JobFolder> otherModules, JobSpecs specs) {

    void require(List<String> jobs, Set<String> parameters) {
        Problems problems = new Problems();
        if (!jobs.isEmpty()) {
            checkJobs(jobs, problems);
        }
        if (!parameters.isEmpty()) {
            checkParameters(parameters, problems);
        }
        problems.throwIfErrors();
    }

    private void checkJobs(List<String> names, Problems problems) {
        List<String> known = new ArrayList<>(own.stream().map(JobFile::jobName).toList());
        otherModules.forEach(module -> known.addAll(module.names()));
        for (String name : names) {
            if (!known.contains(name)) {
                problems.error(
                        Position.NONE,
                        "Cannot find the job " + Hints.quote(name) + " in " + JobFolder.PATH + ". "
                                + Hints.suggest(name, known));
            }
        }
    }

    private void checkParameters(Set<String> names, Problems problems) {
        List<JobFile> files = new ArrayList<>(own);
        otherModules.forEach(module -> files.addAll(module.read()));
        Problems ofFiles = new Problems();
        Set<String> declared = new TreeSet<>(ParameterValues.BUILT_IN);
        specs.of(files, ofFiles).forEach(job -> declared.addAll(job.parameters().keySet()));
        for (String name : new TreeSet<>(names)) {
            if (!declared.contains(name)) {
                // A mistake in a file may be what hides the declaration.
                ofFiles.all().forEach(problems::add);
                problems.error(
                        Position.NONE,
                        "No job declares the parameter " + Hints.quote(name) + ", which glue.param." + name + " sets. "
                                + Hints.suggest(name, declared));
            }
        }
    }
}
