package io.github.gluesmith.plugin.release.store;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ProblemException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where releases are kept.
 *
 * @param prefix empty, or a folder with its closing slash
 * @param owner the account that must own the bucket, if it isn't the one deployed to
 */
public record Bucket(String name, String prefix, Optional<String> owner) {

    // No comma or space: Glue reads the jar's URI from a comma-separated list.
    private static final Pattern LOCATION =
            Pattern.compile("(?:s3://)?([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:/([\\w./=-]{0,512}))?");

    /** Takes {@code name}, {@code s3://name} or {@code s3://name/folder}. */
    public static Bucket of(Optional<String> setting, Optional<String> owner) {
        String location = setting.orElseThrow(() -> new ProblemException("No S3 bucket is set for the jobs' code. "
                + "Name one with -Dglue.bucket=NAME, or <bucket> in the plugin's configuration."));
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches() || location.contains("..")) {
            throw new ProblemException("Invalid glue.bucket " + Hints.quote(location)
                    + ". Give a bucket's name, or s3://BUCKET/FOLDER with letters, digits and . _ = - in the folder.");
        }
        String prefix = Arrays.stream(Objects.toString(parts.group(2), "").split("/", -1))
                .filter(folder -> !folder.isEmpty() && !folder.equals("."))
                .map(folder -> folder + "/")
                .collect(joining());
        return new Bucket(parts.group(1), prefix, owner);
    }

    /** The folder of all that a project keeps here, with its closing slash. */
    String folderOf(Owner project) {
        return prefix + String.join("/", "gluesmith", project.groupId(), project.artifactId()) + "/";
    }

    /** Where a first deploy puts jobs' states. It is of no project, so they outlive a change of owner. */
    public String statePlace(Aws aws) {
        // Accounts may share a bucket.
        return uri(prefix + String.join("/", "gluesmith", "state", aws.account(), aws.region()));
    }

    String uri(String key) {
        return "s3://" + name + "/" + key;
    }

    String ownerIn(Aws aws) {
        return owner.orElse(aws.account());
    }
}
