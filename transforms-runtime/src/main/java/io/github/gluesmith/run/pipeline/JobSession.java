package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.spec.job.PinnedSettings;
import org.apache.spark.sql.SparkSession;

/** Sets a session up for a job. */
public final class JobSession {

    private JobSession() {}

    public static SparkSession pin(SparkSession spark) {
        PinnedSettings.OF_SPARK.forEach(spark.conf()::set);
        return spark;
    }
}
