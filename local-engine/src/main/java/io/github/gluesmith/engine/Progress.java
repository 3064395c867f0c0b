package io.github.gluesmith.engine;

import io.github.gluesmith.engine.protocol.Channel;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.spark.LocalSpark;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaSparkStatusTracker;

/** How far a long request has come. */
final class Progress {

    private static final int SECONDS_BETWEEN = 10;

    private Progress() {}

    /** The result of {@code work}. Until then, the plugin hears how far it has come. */
    static Reply await(Future<Reply> work, LocalSpark spark, Channel channel)
            throws IOException, InterruptedException, ExecutionException {
        for (int seconds = SECONDS_BETWEEN; ; seconds += SECONDS_BETWEEN) {
            try {
                return work.get(SECONDS_BETWEEN, TimeUnit.SECONDS);
            } catch (TimeoutException stillWorking) {
                channel.send(new Reply.Progress("Still working after " + seconds + " s."
                        + spark.context().map(Progress::tasks).orElse("")));
            }
        }
    }

    private static String tasks(SparkContext context) {
        JavaSparkStatusTracker tracker = new JavaSparkStatusTracker(context);
        List<SparkStageInfo> stages = Arrays.stream(tracker.getActiveStageIds())
                .mapToObj(tracker::getStageInfo)
                .filter(Objects::nonNull)
                .toList();
        int done = stages.stream().mapToInt(SparkStageInfo::numCompletedTasks).sum();
        int all = stages.stream().mapToInt(SparkStageInfo::numTasks).sum();
        return all == 0 ? "" : " Tasks done in this pass: " + done + " of " + all + ".";
    }
}
