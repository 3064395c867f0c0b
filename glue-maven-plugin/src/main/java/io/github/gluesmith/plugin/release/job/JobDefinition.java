package io.github.gluesmith.plugin.release.job;

import io.github.gluesmith.plugin.glue.Schedule;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A Glue job and its schedule, as text. The same shape describes the job that is wanted, the one that was deployed and
 * the one that is live, so that they can be compared.
 *
 * @param settings under the keys of {@link JobFields}
 */
public record JobDefinition(
        String name, Map<String, String> settings, Map<String, String> arguments, Map<String, String> tags) {

    public static final String JAR = "--extra-jars";
    public static final String TAG = "tag ";

    /** The job argument that holds the URI of the release's record. It changes in one call with the job's code. */
    public static final String RELEASE = "--gluesmith-release";

    public JobDefinition {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        arguments = Collections.unmodifiableMap(new TreeMap<>(arguments));
        tags = Collections.unmodifiableMap(new TreeMap<>(tags));
    }

    public String setting(String key) {
        return settings.getOrDefault(key, "");
    }

    public String jar() {
        return arguments.getOrDefault(JAR, "");
    }

    public Optional<Schedule> schedule() {
        return Optional.ofNullable(settings.get(JobFields.SCHEDULE))
                .map(cron -> new Schedule(cron, Boolean.parseBoolean(setting(JobFields.SCHEDULE_ENABLED))));
    }

    public JobDefinition withArgument(String key, String value) {
        Map<String, String> more = new HashMap<>(arguments);
        more.put(key, value);
        return new JobDefinition(name, settings, more, tags);
    }

    /** All that is set, under the names that a plan shows. Our own notes on the job are left out. */
    public Map<String, String> entries() {
        Map<String, String> entries = new LinkedHashMap<>(settings);
        entries.values().removeIf(String::isEmpty);
        entries.putAll(arguments);
        entries.remove(ManagedKeys.ARGUMENT);
        entries.remove(RELEASE);
        tags.forEach((key, value) -> entries.put(TAG + key, value));
        return entries;
    }
}
