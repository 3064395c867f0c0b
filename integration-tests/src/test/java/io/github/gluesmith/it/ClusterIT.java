package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.SparkOnS3;
import io.github.gluesmith.it.faults.ExecutorKiller;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The bundle on a real Spark cluster of two executor JVMs, which get Gluesmith from the bundle alone. */
class ClusterIT {

    private static final String JOB = """
            parameters: {data: {}}
            sources:
              rows: {format: csv, path: "${data}/in", schema: "id INT, key STRING, pop INT, pad STRING", stageThreshold: -1}
            steps:
              flagged: {transform: FlagDuplicatesInColumn, input: rows, source_column: key, target_column: flag}
              parts: {transform: SplitRows, input: flagged, comparison_dict: {pop: {">": 50}}}
            sinks:
              high:
                {input: parts.frame1, format: csv, path: "${data}/high", withHeader: false,
                 checks: [{unique: id}, {allowed_values: {flag: [False]}, severity: warning}]}
              low: {input: parts.frame2, format: csv, path: "${data}/low", withHeader: false}
            """;

    @Test
    void lostExecutorsChangeNoResult() throws Exception {
        TestProject project = TestProject.named("cluster")
                .write("pom.xml", TestProject.pom("cluster", "", ""))
                .write("src/main/glue/job.yaml", JOB);
        Map<Boolean, Set<String>> expected = Map.of(true, new HashSet<>(), false, new HashSet<>());
        Set<Integer> seen = new HashSet<>();
        Random random = new Random(1);
        int id = 0;
        for (int file = 0; file < 8; file++) {
            StringBuilder text = new StringBuilder("id,key,pop,pad\nno number,k,1,x\n");
            // Large enough for each sink to be written by several tasks.
            for (int rows = 10_000 + random.nextInt(20_000); rows > 0; rows--) {
                int key = random.nextInt(100_000);
                int pop = random.nextInt(100);
                String row = id++ + ",k" + key + "," + pop + "," + "x".repeat(300);
                text.append(row).append('\n');
                expected.get(pop > 50).add(row + (seen.add(key) ? ",False" : ",True"));
            }
            project.write("lake/in/" + file + ".csv", text.toString());
        }
        project.mvn("glue:bundle").succeeded();
        Path home = Files.createDirectories(project.path("spark/jars")).getParent();
        for (String jar : SparkOnS3.CLASS_PATH) {
            Files.createSymbolicLink(home.resolve("jars").resolve(Path.of(jar).getFileName()), Path.of(jar));
        }

        String log = new SparkOnS3(URI.create("http://127.0.0.1:1"))
                .withTestClasses(
                        Map.of(
                                "master",
                                "local-cluster[2,1,1024]",
                                "extraListeners",
                                ExecutorKiller.class.getName(),
                                "executor.extraJavaOptions",
                                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                                "sql.files.maxPartitionBytes",
                                "4m",
                                "scheduler.minRegisteredResourcesRatio",
                                "1",
                                "gluesmith.bitmapPageBytes",
                                "1"),
                        Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.12"))
                .submit(
                        project.path("target/cluster-1.0-glue.jar"),
                        "--data",
                        project.path("lake").toString())
                .succeeded();

        // The cluster's shutdown loses executors too, but only after the job has printed its summary.
        assertThat(log)
                .containsSubsequence("Lost executor 0", "Sink 'high'")
                .containsSubsequence("Lost executor 1", "Sink 'high'");
        assertThat(log)
                .contains(
                        "'rows' has 8 error records",
                        "'allowed_values: flag': other values in %,d of"
                                .formatted(expected.get(true).stream()
                                        .filter(row -> row.endsWith("True"))
                                        .count()),
                        "Sink 'high': %,d rows".formatted(expected.get(true).size()));
        for (boolean high : List.of(true, false)) {
            List<String> rows = project.dataLines(high ? "lake/high" : "lake/low");
            assertThat(rows.size()).isEqualTo(expected.get(high).size());
            assertThat(Set.copyOf(rows).equals(expected.get(high)))
                    .as("the same rows and flags")
                    .isTrue();
        }
    }
}
