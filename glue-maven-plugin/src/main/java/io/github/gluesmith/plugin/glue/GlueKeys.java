package io.github.gluesmith.plugin.glue;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.ValueType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The keys of a job file's {@code glue:} block. */
public final class GlueKeys {

    static final Argument<String> NAME =
            Argument.optional("name", GlueLimits.JOB_NAME, "The Glue job's name; by default the file's name.");
    static final Argument<String> ROLE =
            Argument.optional("role", GlueLimits.ROLE, "The IAM role that this job runs as; by default the module's.");
    static final Argument<GlueVersion> VERSION = Argument.withDefault(
            "version",
            ValueType.TEXT
                    .map(GlueVersion::named)
                    .writtenAs(Form.suggesting(
                            GlueVersion.KNOWN.stream().map(GlueVersion::label).toList())),
            GlueVersion.DEFAULT.label(),
            "The Glue version.");
    static final Argument<String> WORKER_TYPE = Argument.optional(
            "worker_type",
            ValueType.TEXT.map(WorkerTypes::parse).writtenAs(Form.suggesting(WorkerTypes.KNOWN)),
            "The size of each worker; by default G.1X, or from Glue 6.1 G.1X.GRAVITON unless the job uses FLEX.");
    static final Argument<Integer> WORKERS = Argument.withDefault(
            "workers", GlueLimits.count(2, 100_000), "2", "The number of workers, of which one is Spark's driver.");
    static final Argument<Boolean> AUTO_SCALING =
            Argument.optional("auto_scaling", ValueType.BOOLEAN, "Whether 'workers' is only the most that a run gets.");
    static final Argument<String> EXECUTION_CLASS = Argument.optional(
            "execution_class",
            ValueType.oneOf(new TreeMap<>(Map.of("standard", "STANDARD", "flex", "FLEX"))),
            "FLEX runs cost less, and may start late.");
    static final Argument<Integer> TIMEOUT_MINUTES = Argument.withDefault(
            "timeout_minutes", GlueLimits.count(1, 10_080), "480", "How long a run may take before Glue stops it.");
    static final Argument<Integer> MAX_RETRIES =
            Argument.withDefault("max_retries", GlueLimits.count(0, 10), "0", "How often Glue repeats a failed run.");
    static final Argument<Integer> MAX_CONCURRENT_RUNS = Argument.withDefault(
            "max_concurrent_runs", GlueLimits.count(1, 100_000), "1", "How many runs may be active at once.");
    static final Argument<Boolean> QUEUING =
            Argument.optional("queuing", ValueType.BOOLEAN, "Whether a run waits when Glue cannot start it yet.");
    static final Argument<List<String>> CONNECTIONS =
            Argument.optional("connections", GlueLimits.CONNECTIONS, "The names of the job's Glue connections.");
    static final Argument<String> SECURITY_CONFIGURATION = Argument.optional(
            "security_configuration",
            ValueType.TEXT.map(name -> name.isBlank() ? "" : GlueLimits.name("security configuration", name)),
            "The name of the job's Glue security configuration; empty for none.");
    static final Argument<Map<String, String>> TAGS =
            Argument.optional("tags", GlueLimits.TAGS, "The Glue job's tags.");
    static final Argument<Map<String, String>> SPARK_CONF =
            Argument.optional("spark_conf", ExtraArguments.SPARK_CONF, "Spark's settings on Glue.");
    static final Argument<Map<String, String>> ARGUMENTS =
            Argument.optional("arguments", ExtraArguments.ARGUMENTS, "More job arguments, for Glue itself.");
    static final Argument<String> SCHEDULE = Argument.withDefault(
            "schedule",
            ValueType.TEXT.map(cron -> cron.isBlank() ? "" : Cron.checked(cron)),
            "",
            "When Glue starts a run, as cron(...) in UTC; empty for never.");
    static final Argument<Boolean> SCHEDULE_ENABLED =
            Argument.withDefault("schedule_enabled", ValueType.BOOLEAN, "true", "Whether the schedule is in force.");

    static final List<Argument<?>> ALL = List.of(
            NAME,
            ROLE,
            VERSION,
            WORKER_TYPE,
            WORKERS,
            AUTO_SCALING,
            EXECUTION_CLASS,
            TIMEOUT_MINUTES,
            MAX_RETRIES,
            MAX_CONCURRENT_RUNS,
            QUEUING,
            CONNECTIONS,
            SECURITY_CONFIGURATION,
            TAGS,
            SPARK_CONF,
            ARGUMENTS,
            SCHEDULE,
            SCHEDULE_ENABLED);

    /** What the block looks like. */
    public static final Form FORM = new Form.Keys(ALL);

    /** Those that the job and the POM fill entry by entry. */
    static final List<Argument<?>> MAPS = List.of(TAGS, SPARK_CONF, ARGUMENTS);

    private GlueKeys() {}
}
