package io.github.gluesmith.plugin.release.job;

import io.github.gluesmith.plugin.glue.GlueLimits;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.job.JobSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The Maven project that a Glue job belongs to, as the job's tags record. */
public record Owner(String groupId, String artifactId) {

    private static final String PROJECT_TAG = GlueLimits.OWN_TAG_PREFIX + "project";
    private static final String JOB_TAG = GlueLimits.OWN_TAG_PREFIX + "job";

    /** The tags that mark a Glue job as deployed from the job file {@code spec} of this project. */
    public Map<String, String> tags(JobSpec spec) {
        return Map.of(PROJECT_TAG, project(), JOB_TAG, tagText(spec.name()));
    }

    /** Refuses the Glue job {@code name} if its tags give another owner than {@code ourTags} do, or none. */
    public static void requireSame(String name, Map<String, String> liveTags, Map<String, String> ourTags) {
        String project = liveTags.get(PROJECT_TAG);
        String job = liveTags.getOrDefault(JOB_TAG, "");
        if (project == null) {
            throw refusal(name, "was not created by Gluesmith");
        }
        if (!project.equals(ourTags.get(PROJECT_TAG))) {
            throw refusal(name, "belongs to the project " + project);
        }
        if (!job.equals(ourTags.get(JOB_TAG))) {
            throw refusal(name, "was deployed from this project's job " + Hints.quote(job));
        }
    }

    public Map<String, String> projectTag() {
        return Map.of(PROJECT_TAG, project());
    }

    /** The job file that {@code tags} name, if they name this project. */
    Optional<String> fileOf(Map<String, String> tags) {
        return Optional.ofNullable(tags.get(JOB_TAG)).filter(file -> project().equals(tags.get(PROJECT_TAG)));
    }

    /** Whether both name one project and job file. */
    public static boolean isSame(Map<String, String> tags, Map<String, String> others) {
        return Stream.of(PROJECT_TAG, JOB_TAG)
                .allMatch(key -> tags.containsKey(key) && Objects.equals(tags.get(key), others.get(key)));
    }

    /** Those of {@code tags} that are Gluesmith's own. */
    public static Map<String, String> tagsAmong(Map<String, String> tags) {
        Map<String, String> own = new HashMap<>(tags);
        own.keySet().removeIf(key -> !key.startsWith(GlueLimits.OWN_TAG_PREFIX));
        return own;
    }

    /** A name may hold characters that a tag may not. */
    public static String tagText(String name) {
        return name.replaceAll("[^\\p{L}\\p{N} _.=+@-]", "_");
    }

    private String project() {
        return groupId + ":" + artifactId;
    }

    private static ProblemException refusal(String name, String reason) {
        return new ProblemException(
                "The Glue job " + Hints.quote(name) + " " + reason
                        + ". Choose another name with glue.namePrefix or 'name' under 'glue', or pass -Dglue.adopt to go ahead.");
    }
}
