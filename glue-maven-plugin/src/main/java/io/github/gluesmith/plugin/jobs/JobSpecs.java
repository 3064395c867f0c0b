package io.github.gluesmith.plugin.jobs;

import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Parses each job file once, and only when it is asked for: a validation that is cached loads no parser. */
final class JobSpecs {

    private record Parsed(Optional<JobSpec> spec, List<Problem> problems) {}

    private final Map<JobFile, Parsed> parsed = new ConcurrentHashMap<>();

    /** The jobs in {@code files}, as far as they can be read. */
    List<JobSpec> of(List<JobFile> files, Problems problems) {
        List<JobSpec> specs = new ArrayList<>();
        for (JobFile file : files) {
            Parsed job = parsed.computeIfAbsent(file, JobSpecs::parse);
            job.problems().forEach(problems::add);
            job.spec().ifPresent(specs::add);
        }
        return specs;
    }

    private static Parsed parse(JobFile file) {
        Problems problems = new Problems();
        return new Parsed(JobReader.read(file, problems), problems.all());
    }
}
