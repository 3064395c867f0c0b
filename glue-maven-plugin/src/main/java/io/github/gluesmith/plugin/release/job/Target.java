package io.github.gluesmith.plugin.release.job;

import io.github.gluesmith.plugin.glue.GlueLimits;
import io.github.gluesmith.spec.job.JobSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Whose jobs a goal works on, and under which names. With the account and region, this is an environment. */
public record Target(Owner owner, String namePrefix) {

    private static final String PREFIX_TAG = GlueLimits.OWN_TAG_PREFIX + "prefix";

    /** The owner's tags, and one that tells apart the environments that share an account. */
    public Map<String, String> tags(JobSpec job) {
        Map<String, String> tags = new HashMap<>(owner.tags(job));
        if (!namePrefix.isEmpty()) {
            tags.put(PREFIX_TAG, Owner.tagText(namePrefix));
        }
        return tags;
    }

    /** The job file that a Glue job with these tags came from, if it is of this project and environment. */
    public Optional<String> fileOf(Map<String, String> tags) {
        return owner.fileOf(tags)
                .filter(file -> tags.getOrDefault(PREFIX_TAG, "").equals(Owner.tagText(namePrefix)));
    }
}
