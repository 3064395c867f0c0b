package io.github.gluesmith.spec.job;

import java.util.Map;

/** The settings that a job pins, so that it means the same on a laptop and on every Glue version. */
public final class PinnedSettings {

    public static final Map<String, String> OF_SPARK = Map.ofEntries(
            Map.entry("spark.sql.ansi.enabled", "true"),
            Map.entry("spark.sql.session.timeZone", "UTC"),
            Map.entry("spark.sql.caseSensitive", "false"),
            Map.entry("spark.sql.datetime.java8API.enabled", "true"),
            Map.entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
            // Dates such as 0001-01-01 are common stand-ins for "unknown", and Spark 3.5 refuses to write them.
            Map.entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
            Map.entry("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED"),
            // Spark's default is INT96, which other readers decode as nanoseconds that overflow after the year 2262.
            Map.entry("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"),
            // A file that vanishes or is corrupt must fail the run, whatever the cluster's defaults say.
            Map.entry("spark.sql.files.ignoreMissingFiles", "false"),
            Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
            // Spark would otherwise paste ${...} into SQL itself, from its settings and the environment.
            Map.entry("spark.sql.variable.substitute", "false"),
            // Platforms install protocols that would pass over our committer.
            Map.entry(
                    "spark.sql.sources.commitProtocolClass",
                    "org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol"));

    private PinnedSettings() {}
}
