package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.run.pipeline.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of incremental runs in docs/performance.md. Its name keeps it out of the usual test run. */
class IncrementalSpeed {

    private static final int KNOWN = 100_000;
    private static final int ROUNDS = 3;
    private static final String JOB = """
            sources:
              in: {format: csv, path: "${data}/in/", incremental: true%s}
            sinks:
              out: {input: in, format: parquet, path: "${data}/out/", mode: append}
            """;

    @TempDir
    Path folder;

    @Test
    void measure() throws IOException {
        TestJobs jobs = new TestJobs(folder);
        for (int i = 0; i < KNOWN; i++) {
            jobs.write("in/day=" + i / 100 + "/" + UUID.randomUUID() + ".csv", "id\n" + i + "\n");
        }
        double first = seconds(jobs, ", start_from: 2999-01-01", Map.of());
        double[] idle = new double[ROUNDS];
        double[] oneNew = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            idle[round] = seconds(jobs, "", Map.of());
            jobs.write("in/day=0/late" + round + ".csv", "id\n1\n");
            oneNew[round] = seconds(jobs, "", Map.of("out", 1L));
        }
        System.out.printf(
                "%,d files: first state %.1f s; nothing new %s s; one new file %s s; state %,d bytes%n",
                KNOWN,
                first,
                Arrays.toString(idle),
                Arrays.toString(oneNew),
                Files.size(Path.of(jobs.dataFiles("state").get(0))));
    }

    private double seconds(TestJobs jobs, String keys, Map<String, Long> rows) {
        long start = System.nanoTime();
        RunSummary summary = jobs.run(JOB.formatted(keys), "--gluesmith-state", folder + "/state");
        double seconds = Math.round((System.nanoTime() - start) / 1e8) / 10.0;
        assertThat(summary.rows()).isEqualTo(rows);
        return seconds;
    }
}
