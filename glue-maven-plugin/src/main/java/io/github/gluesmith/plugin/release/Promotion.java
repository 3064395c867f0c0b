package io.github.gluesmith.plugin.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gluesmith.plugin.glue.GlueVersion;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The bundle of an earlier build, which is deployed as it is. */
public record Promotion(Path jar) {
    private static final int MOST_INDEX_BYTES = 1 << 20;

    /** Scala's compiler names it in each top-level class. */
    private static final String SCALA_MARK = "Lscala/reflect/ScalaSignature;";

    /** The job files that it holds. */
    public List<JobFile> jobs() throws IOException {
        if (!Files.isRegularFile(jar)) {
            throw new ProblemException("Cannot find the file " + jar + ", which glue.bundle names. Correct the path.");
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<JobFile> jobs = new ArrayList<>();
            String index = new String(open(zip, JobFile.BUNDLE_INDEX).readNBytes(MOST_INDEX_BYTES), UTF_8);
            for (String name : index.lines().toList()) {
                String file = name + ".yaml";
                jobs.add(JobFile.read(jar.getFileName() + "/" + file, open(zip, JobFile.BUNDLE_FOLDER + file)));
            }
            return jobs;
        } catch (ZipException e) {
            throw new ProblemException(
                    Position.NONE,
                    "The file " + jar + " is no bundle, or is damaged. Name a jar that glue:bundle wrote, as in "
                            + "target/app-1.0-glue.jar.",
                    e);
        }
    }

    /** The bundle, after noting what is wrong with its {@code jobs} in this environment, for a module with jobs of these names. */
    public BuiltBundle check(ModuleJobs jobs, Collection<String> ofModule, Problems problems) throws IOException {
        if (!ofModule.isEmpty() && Collections.disjoint(jobs.names(), ofModule)) {
            throw new ProblemException("The bundle " + jar + " holds none of this module's jobs, but "
                    + Hints.list(jobs.names()) + ". Run the goal in the module that built it.");
        }
        BuiltBundle built = BuiltBundle.read(jar);
        for (GlueVersion glue : new LinkedHashSet<>(jobs.versions(problems).values())) {
            checkScala(built.glueVersions(), glue, problems);
        }
        return built;
    }

    /** A profile can choose another Glue than the build had. All run one Java, so only their Scala can fail a bundle. */
    private void checkScala(List<String> builtFor, GlueVersion glue, Problems problems) throws IOException {
        if (builtFor.stream()
                        .map(GlueVersion::named)
                        .anyMatch(built -> built.scalaBinary().equals(glue.scalaBinary()))
                || !holdsScala()) {
            return;
        }
        String start = "The bundle holds Scala classes, and Glue " + glue.label() + " runs only those of Scala "
                + glue.scalaBinary() + ". ";
        if (builtFor.isEmpty()) {
            problems.warn(
                    Position.NONE,
                    start + "Without " + BuiltBundle.notesOf(jar).getFileName()
                            + " beside it, that cannot be checked.");
        } else {
            problems.error(
                    Position.NONE,
                    start + "It was built for Glue " + Hints.list(builtFor) + ". Deploy it to that, or build it for "
                            + glue.label() + ".");
        }
    }

    private boolean holdsScala() throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(".class")
                        && new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1).contains(SCALA_MARK)) {
                    return true;
                }
            }
            return false;
        }
    }

    private static InputStream open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("No entry " + name);
        }
        return zip.getInputStream(entry);
    }
}
