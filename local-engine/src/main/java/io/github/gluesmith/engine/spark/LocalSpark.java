package io.github.gluesmith.engine.spark;

import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.run.pipeline.JobSession;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator$;
import org.jspecify.annotations.Nullable;

/**
 * The engine's Spark, which serves one module's code at a time. Each thread gets a session of its own, and each request
 * new threads, so nothing that a job sets reaches a later request.
 */
public final class LocalSpark implements Supplier<SparkSession> {

    @SuppressWarnings("ThreadLocalUsage") // An engine has one instance.
    private final ThreadLocal<SparkSession> sessions = ThreadLocal.withInitial(this::newSession);

    private ModuleLoader loader = new ModuleLoader();
    private @Nullable SparkStart started;

    /** Sets Spark starting, so that it is up by the time a request wants it. */
    public void startEarly(Start purpose) {
        if (purpose != Start.WITHOUT_SPARK) {
            new Thread(() -> start(purpose == Start.FOR_RUNS), "gluesmith-early-start").start();
        }
    }

    /** Gets ready for the next request, and gives the class loader for its threads. */
    public synchronized ClassLoader prepareFor(List<Call.Entry> classPath)
            throws IOException, ReflectiveOperationException {
        if (!loader.growTo(classPath)) {
            stop();
            loader.close();
            loader = new ModuleLoader();
            loader.growTo(classPath);
        }
        return loader;
    }

    @Override
    public SparkSession get() {
        return sessions.get();
    }

    public synchronized Optional<SparkContext> context() {
        return Optional.ofNullable(started).flatMap(SparkStart::context);
    }

    private synchronized SparkStart start(boolean forRuns) {
        if (started == null) {
            started = new SparkStart(loader, forRuns);
        }
        return started;
    }

    private SparkSession newSession() {
        SparkSession session = JobSession.pin(start(false).newSession());
        SparkSession.setActiveSession(session);
        return session;
    }

    /** Spark's executor keeps the class loader that it began with, and generated code the classes that it named. */
    private void stop() throws ReflectiveOperationException {
        if (started != null) {
            started.stop();
            started = null;
            MethodUtils.invokeMethod(
                    FieldUtils.readDeclaredField(CodeGenerator$.MODULE$, "cache", true), "invalidateAll");
        }
    }
}
