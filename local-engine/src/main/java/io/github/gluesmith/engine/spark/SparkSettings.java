package io.github.gluesmith.engine.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How the engine's Spark is set up. None of this changes a result. */
public final class SparkSettings {

    private static final String LOOPBACK = "127.0.0.1";

    private static final Map<String, String> LOCAL = Map.of(
            "spark.master", "local[*]",
            "spark.app.name", "gluesmith",
            "spark.hadoop.fs.file.impl", LocalDisk.class.getName(),
            // From Spark 4, each session would have a class loader of its own, and so compile its code anew.
            "spark.sql.artifact.isolation.enabled", "false");

    /** Spark can't do without two ports. With a secret of its own making, they serve no other user of the machine. */
    private static final Map<String, String> CLOSED = Map.of(
            "spark.driver.host",
            LOOPBACK,
            "spark.driver.bindAddress",
            LOOPBACK,
            "spark.authenticate",
            "true",
            "spark.ui.enabled",
            "false");

    /** Spark would keep a record of its last thousand queries for the UI. */
    private static final Map<String, String> FORGETFUL = Map.of(
            "spark.ui.retainedJobs", "20",
            "spark.ui.retainedStages", "20",
            "spark.ui.retainedTasks", "1000",
            "spark.sql.ui.retainedExecutions", "5",
            "spark.sql.ui.explainMode", "simple");

    /** Each of these takes longer to set up than it saves on a few thousand rows. */
    private static final Map<String, String> FOR_FEW_ROWS = Map.of(
            "spark.sql.shuffle.partitions", "1",
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.codegen.wholeStage", "false");

    private static final Map<String, String> NO_CODEGEN = Map.of("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    private static final Map<String, String> NO_BROADCAST = Map.of("spark.sql.autoBroadcastJoinThreshold", "-1");
    private static final Map<String, String> NO_COMPRESSION =
            Map.of("spark.broadcast.compress", "false", "spark.shuffle.compress", "false");

    private SparkSettings() {}

    /** For the session of a test case, where planning and starting tasks take all the time. */
    public static Map<String, String> forCases() {
        Map<String, String> own = Map.of(
                "spark.sql.leafNodeDefaultParallelism", "1",
                "spark.sql.maxPlanStringLength", "0",
                // It would compute columns and rows that a run over files never does, and could fail on them.
                "spark.sql.optimizer.excludedRules", "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation");
        return merged(List.of(FOR_FEW_ROWS, NO_BROADCAST, own));
    }

    /** For a session that computes the few rows of the report. */
    public static Map<String, String> forReport() {
        return merged(List.of(FOR_FEW_ROWS, NO_BROADCAST, NO_CODEGEN));
    }

    /** For Spark's context, and so for every session. */
    static Map<String, String> forSamples(boolean small) {
        Map<String, String> always = merged(List.of(LOCAL, CLOSED, FORGETFUL));
        return small ? merged(List.of(always, FOR_FEW_ROWS, NO_CODEGEN, NO_COMPRESSION)) : always;
    }

    private static Map<String, String> merged(List<Map<String, String>> groups) {
        Map<String, String> settings = new HashMap<>();
        groups.forEach(settings::putAll);
        return settings;
    }
}
