package io.github.gluesmith.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ShutdownWatchdogTest {

    @Test
    void aJvmWithAFullHeapAndAStuckShutdownHookEnds() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        FullHeap.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.start();
        try {
            assertThat(process.inputReader().readLine()).isEqualTo("started");
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
    }

    static final class FullHeap {

        private static Object[] retained;

        public static void main(String[] args) {
            ShutdownWatchdog watchdog = new ShutdownWatchdog(Duration.ofMillis(200));
            Runnable blockForever = new Semaphore(0)::acquireUninterruptibly;
            new Thread(blockForever).start();
            Runtime.getRuntime().addShutdownHook(new Thread(blockForever));
            System.out.println("started");
            try {
                while (true) {
                    retained = new Object[] {retained};
                }
            } finally {
                watchdog.exit(0);
            }
        }
    }
}
