package io.github.gluesmith.plugin.jobs;

import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The job files of the module at {@code baseDirectory}. */
public record JobFolder(Path baseDirectory) {

    public static final String PATH = "src/main/glue";

    /** Leaves out hidden files, such as the copies that editors and macOS put beside a file. */
    private static final Pattern YAML_FILE = Pattern.compile("(?i)[^.].*\\.ya?ml");

    private static final Pattern JOB_NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_.-]*");

    public boolean hasJobs() {
        return !files().isEmpty();
    }

    /** The jobs' names, for which no file is read. */
    public List<String> names() {
        return files().stream()
                .map(file -> new JobFile(String.valueOf(file.getFileName()), "").jobName())
                .toList();
    }

    /** The jobs in the order of their files' names. */
    public List<JobFile> read() {
        Problems problems = new Problems();
        Map<String, JobFile> jobs = new LinkedHashMap<>();
        for (Path file : files()) {
            problems.check(() -> add(JobFile.read(baseDirectory, file), jobs));
        }
        problems.throwIfErrors();
        return List.copyOf(jobs.values());
    }

    private static void add(JobFile job, Map<String, JobFile> jobs) {
        Position start = Position.startOf(job.path());
        if (!JOB_NAME.matcher(job.jobName()).matches()) {
            throw new ProblemException(
                    start,
                    "Invalid job name " + Hints.quote(job.jobName())
                            + ". Name the file with letters, digits, '_', '-' and '.', and start with a letter or digit.");
        }
        // Names that differ only in case would share an output folder on Windows and macOS.
        JobFile other = jobs.putIfAbsent(job.jobName().toLowerCase(Locale.ROOT), job);
        if (other != null) {
            throw new ProblemException(
                    start, "The job '" + job.jobName() + "' is also in " + other.path() + ". Rename or remove one.");
        }
    }

    private List<Path> files() {
        return yamlFiles(baseDirectory.resolve(PATH));
    }

    /** The YAML files in and below {@code folder}, by path. */
    static List<Path> yamlFiles(Path folder) {
        try {
            return FileTrees.filesAt(folder).stream()
                    .filter(file ->
                            YAML_FILE.matcher(file.getFileName().toString()).matches())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot list " + folder, e);
        }
    }
}
