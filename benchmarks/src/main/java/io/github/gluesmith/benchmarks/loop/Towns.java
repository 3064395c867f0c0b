package io.github.gluesmith.benchmarks.loop;

import static java.util.stream.Collectors.joining;

import io.github.gluesmith.benchmarks.Project;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.Random;
import java.util.stream.IntStream;

/** Projects with the job that flags and splits towns. */
final class Towns {

    static final String JOB = "src/main/glue/towns.yaml";
    static final String SAMPLE = "src/test/glue/zips.csv";

    private Towns() {}

    static Project project(String name, int rows) throws IOException {
        Project project = Project.withPlugin(name)
                .write("peer.py", Project.resource(Towns.class, "peer.py"))
                .write(JOB, Project.resource(Towns.class, "towns.yaml"))
                .write(SAMPLE, "");
        Random random = new Random(1);
        try (Writer csv = Files.newBufferedWriter(project.path(SAMPLE))) {
            csv.write("id,city,state,pop\n");
            for (int id = 0; id < rows; id++) {
                csv.write(id + ",City of the number " + random.nextInt(rows / 2) + ",State " + id % 50 + ","
                        + random.nextInt(40_000) + "\n");
            }
        }
        return project;
    }

    /** Gives the project {@code count} jobs of 20 steps in place of its one. No two are the same. */
    static Project withLongJobs(Project project, int count) throws IOException {
        String towns = project.read(JOB);
        for (int job = 0; job < count; job++) {
            project.write(job == 0 ? JOB : "src/main/glue/job" + job + ".yaml", lengthened(towns, job));
        }
        return project;
    }

    static Project withCases(Project project, int count) throws IOException {
        return project.write(
                "src/test/glue/towns.test.yaml",
                IntStream.range(0, count).mapToObj(n -> """
                          case %1$d:
                            given:
                              zips: [{city: A%1$d, pop: 15000}, {city: A%1$d, pop: 16000}, {city: B, pop: %1$d}]
                            expect:
                              towns: [{pop: 15000, flag: "False"}, {pop: 16000, flag: "True"}]
                              others: [{pop: %1$d}]
                        """.formatted(n)).collect(joining("", "cases:\n", "")));
    }

    /** Changes the job in a way that changes its plan. */
    static Project edit(Project project) throws IOException {
        String bound = "\">\": " + (10_000 + new Random().nextInt(4_000));
        return project.write(JOB, project.read(JOB).replaceFirst("\">\": \\d+", bound));
    }

    private static String lengthened(String towns, int job) {
        StringBuilder steps = new StringBuilder("steps:\n");
        String last = "zips";
        for (int i = 0; i < 18; i++) {
            String column = "c" + job + "_" + i;
            String step = switch (i % 6) {
                case 0 -> "Map, f: {" + column + ": pop * " + (job + i) + "}";
                case 1 -> "Filter, f: pop >= " + (job + i);
                case 2 -> "FlagDuplicatesInColumn, source_column: state, target_column: " + column;
                case 3 -> "RenameField, old_name: c" + job + "_" + (i - 1) + ", new_name: " + column;
                case 4 -> "FormatCase, source_column: city, case_type: UPPER";
                default -> "DropFields, paths: [c" + job + "_" + (i - 2) + "]";
            };
            steps.append("  s" + i + ": {input: " + last + ", transform: " + step + "}\n");
            last = "s" + i;
        }
        return towns.replace("input: zips", "input: " + last).replace("steps:\n", steps);
    }
}
