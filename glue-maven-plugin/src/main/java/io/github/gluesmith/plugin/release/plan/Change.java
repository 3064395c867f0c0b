package io.github.gluesmith.plugin.release.plan;

import io.github.gluesmith.plugin.glue.Secrets;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.JobFields;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a plan. A side that is null isn't set, and one that looks like a secret is hidden.
 *
 * @param deployed what the last deploy had set, if that is no longer what AWS has
 */
record Change(
        Part part,
        String name,
        @Nullable String before,
        @Nullable String after,
        Cause cause,
        @Nullable String deployed) {

    /** In the order in which a plan shows them. */
    enum Part {
        CODE,
        STEPS,
        SCHEMAS,
        SETTINGS,
        ARGUMENTS,
        TAGS,
        SCHEDULE;

        /** The part of one of a {@link JobDefinition}'s entries. */
        static Part of(String entry) {
            if (entry.equals(JobDefinition.JAR) || entry.equals(JobFields.SCRIPT)) {
                return CODE;
            } else if (entry.startsWith("--")) {
                return ARGUMENTS;
            } else if (entry.startsWith(JobDefinition.TAG)) {
                return TAGS;
            }
            return entry.startsWith(JobFields.SCHEDULE) ? SCHEDULE : SETTINGS;
        }
    }

    /** Who made the difference. */
    enum Cause {
        PROJECT,
        /** Somebody changed AWS after the last deploy. */
        DRIFT,
        BOTH
    }

    Change {
        before = before == null ? null : Secrets.hide(name, before);
        after = after == null ? null : Secrets.hide(name, after);
        deployed = deployed == null ? null : Secrets.hide(name, deployed);
    }

    static Change ofProject(Part part, String name, @Nullable String before, @Nullable String after) {
        return new Change(part, name, before, after, Cause.PROJECT, null);
    }

    static Stream<String> keysOf(Map<String, ?> before, Map<String, ?> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream()).distinct();
    }
}
