package io.github.gluesmith.plugin.release.job;

import io.github.gluesmith.plugin.glue.GlueSettings;
import io.github.gluesmith.plugin.glue.Schedule;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.model.ConnectionsList;
import software.amazon.awssdk.services.glue.model.ExecutionProperty;
import software.amazon.awssdk.services.glue.model.Job;
import software.amazon.awssdk.services.glue.model.JobMode;
import software.amazon.awssdk.services.glue.model.JobUpdate;

/** The fields of a Glue job that a project can decide, as text under the keys of the {@code glue:} block. */
public final class JobFields {

    public static final String ROLE = "role";
    public static final String SCRIPT = "script";
    public static final String SCHEDULE = "schedule";
    static final String SCHEDULE_ENABLED = "schedule_enabled";

    private static final String DESCRIPTION = "description";
    private static final String COMMAND = "command";
    private static final String VERSION = "version";
    private static final String WORKER_TYPE = "worker_type";
    private static final String WORKERS = "workers";
    private static final String EXECUTION_CLASS = "execution_class";
    private static final String TIMEOUT = "timeout_minutes";
    private static final String MAX_RETRIES = "max_retries";
    private static final String MAX_CONCURRENT_RUNS = "max_concurrent_runs";
    private static final String QUEUING = "queuing";
    private static final String CONNECTIONS = "connections";
    private static final String SECURITY_CONFIGURATION = "security_configuration";

    /** The fields that are the project's only if it states them, with the values that they have otherwise. */
    public static final Map<String, String> OPTIONAL =
            Map.of(EXECUTION_CLASS, "STANDARD", QUEUING, "false", CONNECTIONS, "", SECURITY_CONFIGURATION, "");

    private JobFields() {}

    /** The fields that the project states. */
    public static Map<String, String> of(ProjectJob job, Optional<String> role, String script) {
        GlueSettings settings = job.settings();
        Map<String, String> fields = new HashMap<>(Map.of(
                DESCRIPTION, job.spec().description().strip(),
                COMMAND, "glueetl",
                SCRIPT, script,
                VERSION, settings.version().label(),
                WORKER_TYPE, settings.workerType(),
                WORKERS, Integer.toString(settings.workers()),
                TIMEOUT, Integer.toString(settings.timeoutMinutes()),
                MAX_RETRIES, Integer.toString(settings.maxRetries()),
                MAX_CONCURRENT_RUNS, Integer.toString(settings.maxConcurrentRuns())));
        role.ifPresent(name -> fields.put(ROLE, name));
        settings.executionClass().ifPresent(name -> fields.put(EXECUTION_CLASS, name));
        settings.queuing().ifPresent(on -> fields.put(QUEUING, on.toString()));
        settings.connections().ifPresent(names -> fields.put(CONNECTIONS, String.join(",", names)));
        settings.securityConfiguration().ifPresent(name -> fields.put(SECURITY_CONFIGURATION, name));
        settings.schedule().ifPresent(schedule -> fields.putAll(of(schedule)));
        return fields;
    }

    public static Map<String, String> of(Schedule schedule) {
        return Map.of(SCHEDULE, schedule.cron(), SCHEDULE_ENABLED, Boolean.toString(schedule.enabled()));
    }

    /** Every field of a live job. One that Glue leaves out has its default, so that it shows no false difference. */
    public static Map<String, String> of(Job job) {
        Map<String, String> fields = new HashMap<>();
        BiConsumer<String, @Nullable Object> put =
                (key, value) -> fields.put(key, Objects.toString(value, OPTIONAL.getOrDefault(key, "")));
        put.accept(DESCRIPTION, job.description());
        put.accept(ROLE, job.role());
        put.accept(COMMAND, job.command().name());
        put.accept(SCRIPT, job.command().scriptLocation());
        put.accept(VERSION, job.glueVersion());
        put.accept(WORKER_TYPE, job.workerTypeAsString());
        put.accept(WORKERS, job.numberOfWorkers());
        put.accept(EXECUTION_CLASS, job.executionClassAsString());
        put.accept(TIMEOUT, job.timeout());
        put.accept(MAX_RETRIES, Objects.requireNonNullElse(job.maxRetries(), 0));
        put.accept(
                MAX_CONCURRENT_RUNS,
                Optional.ofNullable(job.executionProperty())
                        .map(ExecutionProperty::maxConcurrentRuns)
                        .orElse(1));
        put.accept(QUEUING, job.jobRunQueuingEnabled());
        put.accept(
                CONNECTIONS,
                job.connections() == null
                        ? ""
                        : String.join(",", job.connections().connections()));
        put.accept(SECURITY_CONFIGURATION, job.securityConfiguration());
        return fields;
    }

    /** Sets every field of {@code update}, and the arguments, as {@code job} has them. */
    public static JobUpdate set(JobDefinition job, JobUpdate.Builder update) {
        Map<String, String> fields = new HashMap<>(OPTIONAL);
        fields.putAll(job.settings());
        fields.values().removeIf(String::isEmpty);
        ConnectionsList connections = Optional.ofNullable(fields.get(CONNECTIONS))
                .map(names -> ConnectionsList.builder()
                        .connections(names.split(",", -1))
                        .build())
                .orElse(null);
        return update.jobMode(JobMode.SCRIPT)
                .description(fields.get(DESCRIPTION))
                .role(fields.get(ROLE))
                .command(command -> command.name(fields.get(COMMAND)).scriptLocation(fields.get(SCRIPT)))
                .glueVersion(fields.get(VERSION))
                .workerType(fields.get(WORKER_TYPE))
                .numberOfWorkers(Integer.valueOf(job.setting(WORKERS)))
                .executionClass(fields.get(EXECUTION_CLASS))
                .timeout(Integer.valueOf(job.setting(TIMEOUT)))
                .maxRetries(Integer.valueOf(job.setting(MAX_RETRIES)))
                .executionProperty(runs -> runs.maxConcurrentRuns(Integer.valueOf(job.setting(MAX_CONCURRENT_RUNS))))
                .jobRunQueuingEnabled(Boolean.valueOf(fields.get(QUEUING)))
                .connections(connections)
                .securityConfiguration(fields.get(SECURITY_CONFIGURATION))
                .defaultArguments(job.arguments())
                .build();
    }

    /** Such as "Glue 5.1, 2 x G.1X". */
    public static String summary(JobDefinition job) {
        return "Glue " + job.setting(VERSION) + ", " + job.setting(WORKERS) + " x " + job.setting(WORKER_TYPE);
    }
}
