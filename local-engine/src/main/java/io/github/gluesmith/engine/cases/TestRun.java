package io.github.gluesmith.engine.cases;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.spark.SparkSettings;
import io.github.gluesmith.engine.testfile.TestCase;
import io.github.gluesmith.engine.testfile.TestReader;
import io.github.gluesmith.io.Parallel;
import io.github.gluesmith.run.pipeline.JobSession;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Runs the cases of one job, side by side. */
public final class TestRun {

    /** Each thread pays for a session, and opens the samples for itself. */
    private static final int MOST_THREADS = 4;

    private TestRun() {}

    public static Reply.Tested run(SparkSession spark, Request.Test request) {
        Problems problems = new Problems();
        List<TestCase> cases = TestReader.read(request.tests(), problems).stream()
                .filter(test -> request.cases().contains(test.name().text()))
                .toList();
        problems.throwIfErrors();
        // A session for each thread, as users' transforms may name temporary views.
        ThreadLocal<CaseRunner> runners = ThreadLocal.withInitial(() -> new CaseRunner(newSession(spark), request));
        int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
        return new Reply.Tested(
                Parallel.map(cases, threads, test -> runners.get().run(test)));
    }

    private static SparkSession newSession(SparkSession spark) {
        SparkSession session = JobSession.pin(spark.newSession());
        SparkSettings.forCases().forEach(session.conf()::set);
        SparkSession.setActiveSession(session);
        return session;
    }
}
