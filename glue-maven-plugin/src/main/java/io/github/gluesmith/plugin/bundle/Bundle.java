package io.github.gluesmith.plugin.bundle;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.gluesmith.plugin.files.FileTrees;
import io.github.gluesmith.spec.job.JobFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.jar.JarFile;

/**
 * The jar that ships to Glue. Equal bundles give equal bytes.
 *
 * @param parts of two entries with one name the first wins, as on a class path
 */
public record Bundle(List<JobFile> jobs, List<Part> parts, EntryTime time) {

    private static final String MAIN_CLASS = "io.github.gluesmith.run.JobMain";

    /** Multi-Release keeps a library's classes for newer Java in use. */
    private static final String MANIFEST =
            "Manifest-Version: 1.0\r\nMain-Class: " + MAIN_CLASS + "\r\nMulti-Release: true\r\n\r\n";

    /** Replaces {@code jar} in one step, so that a build that is cut off never leaves half of one. */
    public void writeTo(Path jar) throws IOException {
        Path draft = jar.resolveSibling(jar.getFileName() + "." + UUID.randomUUID() + ".tmp");
        FileTrees.createParent(jar);
        try {
            try (JarWriter writer = new JarWriter(new BufferedOutputStream(Files.newOutputStream(draft)), time)) {
                write(writer);
            }
            Files.move(draft, jar, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void write(JarWriter writer) throws IOException {
        writer.add(JarFile.MANIFEST_NAME, MANIFEST);
        Map<String, JobFile> byName = new TreeMap<>();
        jobs.forEach(job -> byName.put(job.jobName(), job));
        writer.add(JobFile.BUNDLE_INDEX, String.join("\n", byName.keySet()) + "\n");
        for (JobFile job : byName.values()) {
            writer.add(JobFile.BUNDLE_FOLDER + job.jobName() + ".yaml", job.text());
        }
        ClassPathMerger.merge(parts, writer);
    }
}
