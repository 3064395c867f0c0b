package io.github.gluesmith.plugin.release.plan;

import static java.util.function.Predicate.not;

import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.glue.Schedule;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.JobFields;
import io.github.gluesmith.plugin.release.job.ManagedKeys;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.live.GlueJobs;
import io.github.gluesmith.plugin.release.live.GlueTags;
import io.github.gluesmith.plugin.release.live.GlueTriggers;
import io.github.gluesmith.plugin.release.live.JobState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The way from a job's live state to the wanted one.
 *
 * @param current {@code live} as a definition
 * @param target the job afterwards: what the project wants, and what others added
 */
record Transition(JobState live, JobDefinition current, JobDefinition target) {

    /** Takes the {@code strayTags} to remove besides those that the job notes as the project's. */
    static Transition of(JobState live, JobDefinition wanted, Set<String> strayTags) {
        live.job().ifPresent(job -> job.requireOverridable(wanted.arguments()));
        JobDefinition current = live.definition(wanted);
        ManagedKeys before = ManagedKeys.of(current);

        Map<String, String> settings = new HashMap<>();
        if (live.job().isPresent()) {
            JobFields.OPTIONAL.forEach(
                    (key, unset) -> settings.put(key, before.settings().contains(key) ? unset : current.setting(key)));
        }
        settings.putAll(wanted.settings());
        if (isSameRole(current.setting(JobFields.ROLE), wanted.setting(JobFields.ROLE))) {
            settings.put(JobFields.ROLE, current.setting(JobFields.ROLE));
        }

        Map<String, String> arguments = new HashMap<>(current.arguments());
        arguments.keySet().removeAll(before.arguments());
        arguments.keySet().removeAll(ManagedKeys.of(wanted).arguments());
        arguments.putAll(wanted.arguments());

        Map<String, String> tags = new HashMap<>(current.tags());
        tags.keySet().removeAll(before.tags());
        tags.keySet().removeAll(strayTags);
        tags.keySet().removeAll(Owner.tagsAmong(current.tags()).keySet());
        tags.putAll(wanted.tags());

        return new Transition(live, current, new JobDefinition(wanted.name(), settings, arguments, tags));
    }

    boolean changesNothing() {
        return current.equals(target);
    }

    /** The differences, each with its cause. Without the {@code deployed} definition, all count as the project's. */
    List<Change> changes(Optional<JobDefinition> deployed) {
        Map<String, String> before = current.entries();
        Map<String, String> after = target.entries();
        Map<String, String> last = deployed.map(JobDefinition::entries).orElse(before);
        return Change.keysOf(before, after)
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> {
                    String set = last.getOrDefault(key, unset(key));
                    Change.Part part = Change.Part.of(key);
                    if (isSame(key, before.get(key), set) || deployed.isEmpty()) {
                        return Change.ofProject(part, key, before.get(key), after.get(key));
                    }
                    Change.Cause cause = Objects.equals(set, after.get(key)) ? Change.Cause.DRIFT : Change.Cause.BOTH;
                    return new Change(part, key, before.get(key), after.get(key), cause, set);
                })
                .toList();
    }

    /** The names of what the job has and {@code wanted} doesn't decide. */
    List<String> kept(JobDefinition wanted) {
        return target.entries().entrySet().stream()
                .filter(entry -> !entry.getValue().equals(unset(entry.getKey())))
                .map(Map.Entry::getKey)
                .filter(not(wanted.entries()::containsKey))
                .toList();
    }

    /**
     * One call moves the job to its new code and settings. Tags go before the update that forgets them and come after
     * the one that notes them, so a rerun converges. A schedule stops before the job changes, and starts after.
     */
    void apply(Aws aws) {
        GlueJobs jobs = new GlueJobs(aws);
        boolean stopsFiring = live.schedule().isPresent()
                && target.schedule().filter(Schedule::enabled).isEmpty();
        if (stopsFiring) {
            applySchedule(aws);
        }
        if (live.job().isEmpty()) {
            jobs.create(target);
            if (!stopsFiring) {
                applySchedule(aws);
            }
            return;
        }
        GlueTags tags = jobs.tagsOf(target.name());
        List<String> dropped = current.tags().keySet().stream()
                .filter(not(target.tags()::containsKey))
                .toList();
        if (!dropped.isEmpty()) {
            tags.remove(dropped);
        }
        jobs.update(target, live.job().get());
        if (!stopsFiring) {
            applySchedule(aws);
        }
        // Last, since the old owner's tags are what ties its trigger to a job that is being adopted.
        Map<String, String> added = new HashMap<>(target.tags());
        added.entrySet().removeAll(current.tags().entrySet());
        if (!added.isEmpty()) {
            tags.add(added);
        }
    }

    private void applySchedule(Aws aws) {
        new GlueTriggers(aws, target.name()).change(live.schedule(), target);
    }

    private static @Nullable String unset(String key) {
        String value = JobFields.OPTIONAL.getOrDefault(key, "");
        return value.isEmpty() ? null : value;
    }

    private static boolean isSame(String key, @Nullable String live, @Nullable String ours) {
        if (key.equals(JobFields.ROLE) && live != null && ours != null) {
            return isSameRole(live, ours);
        }
        return Objects.equals(live, ours);
    }

    /** Glue may answer with the ARN of a role that it was given by name. */
    private static boolean isSameRole(String live, String ours) {
        return live.equals(ours) || live.endsWith("/" + ours);
    }
}
