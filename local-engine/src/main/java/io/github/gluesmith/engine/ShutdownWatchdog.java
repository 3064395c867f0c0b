package io.github.gluesmith.engine;

import java.time.Duration;
import java.util.concurrent.Semaphore;

/**
 * Halts the JVM if an orderly exit takes too long. With a full heap, Spark's shutdown hooks may never finish and no
 * thread can be created, so this one starts in advance and allocates nothing.
 */
final class ShutdownWatchdog {

    private final Semaphore exitRequests = new Semaphore(0);

    ShutdownWatchdog(Duration timeout) {
        long timeoutMillis = timeout.toMillis();
        Runtime runtime = Runtime.getRuntime();
        Thread thread = new Thread(
                () -> {
                    try {
                        exitRequests.acquire();
                        Thread.sleep(timeoutMillis);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    } finally {
                        runtime.halt(1);
                    }
                },
                "gluesmith-shutdown-watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    /** Runs the shutdown hooks and exits with {@code status}, or halts after the timeout. */
    void exit(int status) {
        exitRequests.release();
        System.exit(status);
    }
}
