package io.github.gluesmith.plugin.glue;

import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.PinnedSettings;
import io.github.gluesmith.spec.state.IncrementalKeys;
import java.util.Map;

/** The types of {@code arguments} and {@code spark_conf}, which both end up among the job's arguments. */
final class ExtraArguments {

    private static final String CLAIMED = "Glue claims it for itself. Remove it.";
    private static final String OURS = "Gluesmith sets it. Remove it.";
    private static final String STATE = "--" + IncrementalKeys.STATE_ARGUMENT;
    private static final Map<String, String> REFUSED = Map.ofEntries(
            Map.entry("--debug", CLAIMED),
            Map.entry("--mode", CLAIMED),
            Map.entry("--endpoint", CLAIMED),
            Map.entry("--JOB_NAME", CLAIMED),
            Map.entry("--JOB_ID", CLAIMED),
            Map.entry("--JOB_RUN_ID", CLAIMED),
            Map.entry("--scriptLocation", OURS),
            Map.entry("--class", OURS),
            Map.entry("--job-language", OURS),
            Map.entry("--extra-jars", "it names the bundle. Make the library a dependency in the POM."),
            Map.entry("--user-jars-first", "Glue would then load other classes than a local run. Use glue.relocate."),
            Map.entry("--conf", "it is made from 'spark_conf'. Move the settings there."),
            Map.entry("--enable-auto-scaling", "it is made from 'auto_scaling'. Set that."));

    /** By the argument's name with its dashes, which may be left out: an element of a POM cannot start with them. */
    static final ValueType<Map<String, String>> ARGUMENTS =
            GlueLimits.textMap(ExtraArguments::argumentName, ExtraArguments::checkArgument);

    static final ValueType<Map<String, String>> SPARK_CONF =
            GlueLimits.textMap(ExtraArguments::sparkKey, ExtraArguments::checkSparkValue);

    private ExtraArguments() {}

    private static String argumentName(String typed) {
        String name = typed.startsWith("--") ? typed : "--" + typed;
        GlueLimits.require(
                name.matches("--[A-Za-z_][\\w.-]{0,254}"),
                Hints.quote(typed) + " is no argument's name. Use letters, digits and _ . - as in --enable-metrics.");
        String reason = name.startsWith("--gluesmith-") && !name.equals(STATE) && !name.equals("--gluesmith-log-values")
                ? OURS
                : REFUSED.get(name);
        GlueLimits.require(reason == null, "Cannot set " + name + ", as " + reason);
        return name;
    }

    private static void checkArgument(String name, String value) {
        GlueLimits.require(
                !value.startsWith("--"),
                "The value of " + name + " starts with '--', so it would be read as another argument. Change it.");
        GlueLimits.require(
                !(name.equals("--enable-metrics") && value.equalsIgnoreCase("false")),
                "Glue turns metrics on whenever --enable-metrics is present, even as 'false'. Remove it.");
        GlueLimits.require(
                !name.equals("--job-bookmark-option") || value.equals("job-bookmark-disable"),
                "Glue's bookmarks don't apply to a job's sources, which would still be read whole. Remove " + name
                        + ", and give them 'incremental: true'.");
        GlueLimits.require(
                !name.equals(STATE) || value.matches("s3a?://[^/]+.*"),
                "The value of " + name + " is no place that outlasts a run on Glue. Give s3://BUCKET/FOLDER.");
        Secrets.refuse(Map.of(name, value));
    }

    private static String sparkKey(String key) {
        GlueLimits.require(
                key.matches("spark\\.[\\w.-]{1,250}"),
                Hints.quote(key)
                        + " is no Spark setting. Start it with 'spark.', or with 'spark.hadoop.' for Hadoop's.");
        GlueLimits.require(
                !PinnedSettings.OF_SPARK.containsKey(key),
                "Every job runs with " + key + "=" + PinnedSettings.OF_SPARK.get(key)
                        + ", so that it means the same everywhere. Remove this setting.");
        return key;
    }

    private static void checkSparkValue(String key, String value) {
        GlueLimits.require(
                !value.contains(" --") && value.chars().noneMatch(Character::isISOControl),
                "The value of " + key
                        + " holds a line break or ' --', where Glue would start another setting. Remove it.");
        Secrets.refuse(Map.of(key, value));
    }
}
