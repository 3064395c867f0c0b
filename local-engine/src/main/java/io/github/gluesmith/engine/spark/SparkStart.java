package io.github.gluesmith.engine.spark;

import io.github.gluesmith.engine.protocol.EngineJvm;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.jspecify.annotations.Nullable;

/**
 * One start of Spark, on two cores: its context comes up on a thread of its own, and Spark SQL on the thread that first
 * wants a session. Each side keeps to its own classes, as Scala objects that are initialised from both ends of a cycle
 * would wait for each other for ever.
 */
final class SparkStart {

    private final CompletableFuture<SparkContext> context = new CompletableFuture<>();
    private @Nullable SparkSession session;

    /** Returns once the classes that both sides use are ready. {@code loader} becomes that of Spark's tasks. */
    SparkStart(ClassLoader loader, boolean forRuns) {
        SparkConf conf = new SparkConf();
        SparkSettings.forSamples(Boolean.getBoolean(EngineJvm.SMALL_SAMPLES)).forEach(conf::set);
        Thread thread = new Thread(
                () -> {
                    context.complete(SparkContext.getOrCreate(conf));
                    if (forRuns) {
                        HeadStart.take(context.join());
                    }
                },
                "gluesmith-start");
        thread.setContextClassLoader(loader);
        thread.setUncaughtExceptionHandler((failed, cause) -> context.completeExceptionally(cause));
        thread.start();
    }

    synchronized SparkSession newSession() {
        if (session == null) {
            // Most of what a first session takes, and it needs no context.
            FunctionRegistry.builtin();
            context.join();
            session = SparkSession.builder().getOrCreate();
        }
        return session.newSession();
    }

    /** The context, if it is up. This never waits. */
    Optional<SparkContext> context() {
        return context.isCompletedExceptionally() ? Optional.empty() : Optional.ofNullable(context.getNow(null));
    }

    void stop() {
        context.thenAccept(SparkContext::stop)
                .exceptionally(neverStarted -> null)
                .join();
    }
}
