package io.github.gluesmith.plugin.glue;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.Extension;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A job's {@code glue:} block over the POM's defaults, checked against Glue's limits. An optional setting that is left
 * out is not the project's to decide, and stays as the Glue job has it.
 *
 * @param name the Glue job's name, before the module's {@code namePrefix}
 * @param role the job's own role, if it doesn't use the module's
 * @param securityConfiguration the empty text for none
 * @param arguments the job arguments that {@code arguments}, {@code spark_conf}, {@code auto_scaling} and the use of
 *     Iceberg come to
 */
public record GlueSettings(
        String name,
        Optional<String> role,
        GlueVersion version,
        String workerType,
        int workers,
        Optional<String> executionClass,
        int timeoutMinutes,
        int maxRetries,
        int maxConcurrentRuns,
        Optional<Boolean> queuing,
        Optional<List<String>> connections,
        Optional<String> securityConfiguration,
        Map<String, String> arguments,
        Map<String, String> tags,
        Optional<Schedule> schedule) {

    private static final String CONF = "--conf";
    private static final String S3A_ENDPOINT = "spark.hadoop.fs.s3a.endpoint";

    public GlueSettings {
        arguments = Map.copyOf(arguments);
        tags = Map.copyOf(tags);
    }

    /**
     * Reads the settings of {@code job}, noting what is wrong. A setting that is invalid, or that uses a parameter
     * with no value, counts as left out; so deploy, which can't do without it, makes sure of the values first.
     *
     * @param defaults the POM's settings for every job, under the keys of the {@code glue:} block
     */
    public static GlueSettings read(
            JobSpec job, Map<String, String> defaults, ParameterValues values, Problems problems) {
        GlueBlock block = new GlueBlock(job, defaults, values, problems);
        GlueSettings settings = new GlueSettings(
                block.find(GlueKeys.NAME).orElse(job.name()),
                block.find(GlueKeys.ROLE),
                block.get(GlueKeys.VERSION),
                block.find(GlueKeys.WORKER_TYPE).orElseGet(() -> getDefaultWorkerType(block)),
                block.get(GlueKeys.WORKERS),
                block.find(GlueKeys.EXECUTION_CLASS),
                block.get(GlueKeys.TIMEOUT_MINUTES),
                block.get(GlueKeys.MAX_RETRIES),
                block.get(GlueKeys.MAX_CONCURRENT_RUNS),
                block.find(GlueKeys.QUEUING),
                block.find(GlueKeys.CONNECTIONS),
                block.find(GlueKeys.SECURITY_CONFIGURATION),
                arguments(job, block),
                block.merged(GlueKeys.TAGS),
                Optional.of(block.get(GlueKeys.SCHEDULE))
                        .filter(cron -> !cron.isEmpty())
                        .map(cron -> new Schedule(cron, block.get(GlueKeys.SCHEDULE_ENABLED))));
        settings.checkTogether(job, block, problems);
        settings.warnOfUnknowns(block, problems);
        Secrets.checkDefaults(job, problems);
        return settings;
    }

    /** The arguments of the job in {@code region}. Left alone, S3A calls us-east-2, which a VPC may not reach. */
    public Map<String, String> argumentsIn(String region) {
        Map<String, String> all = new HashMap<>(arguments);
        if (!connections.orElse(List.of()).isEmpty() && !hasSparkConf(S3A_ENDPOINT)) {
            addConf(all, S3A_ENDPOINT + ".region", region);
        }
        return all;
    }

    /** Whether {@code spark_conf} has a key that starts with {@code prefix}. */
    public boolean hasSparkConf(String prefix) {
        return (CONF + " " + arguments.getOrDefault(CONF, "")).contains(CONF + " " + prefix);
    }

    /** Glue's own default, except with FLEX, which AWS documents only for x86 workers. */
    private static String getDefaultWorkerType(GlueBlock block) {
        boolean isFlex = block.find(GlueKeys.EXECUTION_CLASS).equals(Optional.of("FLEX"));
        return block.get(GlueKeys.VERSION).hasGraviton() && !isFlex
                ? WorkerTypes.SMALLEST_GRAVITON
                : WorkerTypes.SMALLEST_X86;
    }

    private static Map<String, String> arguments(JobSpec job, GlueBlock block) {
        Map<String, String> arguments = new HashMap<>(block.merged(GlueKeys.ARGUMENTS));
        block.find(GlueKeys.AUTO_SCALING).ifPresent(on -> arguments.put("--enable-auto-scaling", on.toString()));
        if (Extension.usedBy(job).anyMatch(Extension.ICEBERG::equals)) {
            // It brings the jars. The run sets up the catalog itself.
            arguments.merge(
                    "--datalake-formats", "iceberg", (own, ours) -> own.contains(ours) ? own : own + "," + ours);
        }
        block.merged(GlueKeys.SPARK_CONF).forEach((key, value) -> addConf(arguments, key, value));
        return arguments;
    }

    /** A job has only one --conf, so the other settings go inside its value. */
    private static void addConf(Map<String, String> arguments, String key, String value) {
        arguments.merge(CONF, key + "=" + value, (earlier, next) -> earlier + " " + CONF + " " + next);
    }

    private void checkTogether(JobSpec job, GlueBlock block, Problems problems) {
        boolean isFlex = executionClass.equals(Optional.of("FLEX"));
        if (isFlex && WorkerTypes.KNOWN.contains(workerType) && !WorkerTypes.hasFlexSize(workerType)) {
            problems.error(
                    block.position(GlueKeys.WORKER_TYPE),
                    "FLEX runs only on G.1X and G.2X, not on " + workerType
                            + ". Change 'worker_type', or set 'execution_class' to STANDARD.");
        } else if (isFlex && WorkerTypes.isGraviton(workerType)) {
            problems.warn(
                    block.position(GlueKeys.WORKER_TYPE),
                    "FLEX is known to run only on G.1X and G.2X, so Glue may refuse " + workerType
                            + ". If it does, change 'worker_type', or set 'execution_class' to STANDARD.");
        }
        if (WorkerTypes.isGraviton(workerType) && !version.hasGraviton()) {
            problems.warn(
                    block.position(GlueKeys.WORKER_TYPE),
                    "Graviton workers were introduced with Glue 6.1, so Glue " + version.label() + " may refuse "
                            + workerType + ". Set 'version' to 6.1, or remove .GRAVITON from 'worker_type'.");
        }
        if (queuing.orElse(false) && (isFlex || maxRetries > 0)) {
            problems.error(
                    block.position(GlueKeys.QUEUING),
                    "Glue does not queue the runs of a job with " + (isFlex ? "FLEX" : "'max_retries'")
                            + ". Remove that, or set 'queuing' to false.");
        }
        if (tags.size() > GlueLimits.MOST_TAGS) {
            problems.error(
                    block.position(GlueKeys.TAGS), "There is room for " + GlueLimits.MOST_TAGS + " tags. Remove some.");
        }
        Stream.concat(job.parameters().keySet().stream(), ParameterValues.BUILT_IN.stream())
                .filter(parameter -> arguments.containsKey("--" + parameter))
                .forEach(parameter -> problems.error(
                        block.position(GlueKeys.ARGUMENTS),
                        "--" + parameter + " is a parameter of '" + job.name()
                                + "'. Remove it from 'arguments', and set glue.param." + parameter + "."));
        if (job.description().length() > GlueLimits.LONGEST_DESCRIPTION) {
            problems.error(
                    Position.startOf(job.file().path()),
                    "The description is longer than Glue's limit of 2,048 characters. Shorten it.");
        }
    }

    private void warnOfUnknowns(GlueBlock block, Problems problems) {
        if (!version.isKnown()) {
            problems.warn(
                    block.position(GlueKeys.VERSION),
                    "Glue " + version.label() + " is unknown to this Gluesmith, which checks the job on Spark "
                            + version.spark() + ". If Glue has that version, upgrade Gluesmith.");
        }
        if (!WorkerTypes.KNOWN.contains(workerType)) {
            problems.warn(
                    block.position(GlueKeys.WORKER_TYPE),
                    "The worker type '" + workerType + "' is unknown to this Gluesmith, so Glue may refuse it. "
                            + "Known types: " + Hints.list(WorkerTypes.KNOWN) + ".");
        }
    }
}
