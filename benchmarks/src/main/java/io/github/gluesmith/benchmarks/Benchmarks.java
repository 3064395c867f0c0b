package io.github.gluesmith.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.SparkSession;

/** Runs the cases and prints a Markdown table. It works in the current folder. */
public final class Benchmarks {

    /** A hand-written variant that is this much slower than another in the first round is not run again. */
    private static final double CLEARLY_SLOWER = 1.1;

    private static final Path OUTPUT = Path.of("output").toAbsolutePath();
    private static final Path PROOF = Path.of("proof.txt").toAbsolutePath();
    private static final Path LOG = Path.of("contender.log");

    private final Case benchmark;
    private final String schema;
    private final Map<Contender, List<Double>> seconds = new LinkedHashMap<>();

    private Benchmarks(Case benchmark, String schema) {
        this.benchmark = benchmark;
        this.schema = schema;
    }

    /** Takes a regular expression that picks cases by name, and the number of rounds. Both may be left out. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Pattern wanted = Pattern.compile(args.length > 0 ? args[0] : "");
        int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 3;
        List<Benchmarks> runs = new ArrayList<>();
        try (SparkSession spark = quietSession()) {
            for (Case benchmark : Case.all()) {
                if (wanted.matcher(benchmark.name()).find()) {
                    benchmark.data().prepare(spark);
                    runs.add(new Benchmarks(benchmark, benchmark.data().schema(spark)));
                }
            }
        }
        System.out.println("| Work | Gluesmith, s | By hand, s | Speed-up | Beside |\n|---|--:|--:|--:|---|");
        for (Benchmarks run : runs) {
            System.out.println(run.measure(rounds));
        }
    }

    /** A local session with default settings, but for its log and ports. */
    public static SparkSession quietSession() {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.log.level", "ERROR")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate();
    }

    private String measure(int rounds) throws IOException, InterruptedException {
        List<Contender> contenders = new ArrayList<>(List.of(benchmark.ours()));
        contenders.addAll(benchmark.baselines());
        Set<String> proofs = new HashSet<>();
        for (Contender contender : contenders) {
            time(contender, true);
            proofs.add(Files.readString(PROOF));
        }
        if (proofs.size() != 1) {
            throw new IllegalStateException("The outputs of '" + benchmark.name() + "' differ: " + proofs);
        }
        double best = fastestBaseline().map(this::median).orElse(0.0);
        contenders.removeIf(contender -> contender != benchmark.ours() && median(contender) > best * CLEARLY_SLOWER);
        for (int round = 0; round < rounds; round++) {
            for (Contender contender : round == 0 ? List.<Contender>of() : contenders) {
                time(contender, false);
            }
            if (benchmark.reference().isPresent()) {
                time(benchmark.reference().get(), false);
            }
        }
        seconds.keySet()
                .removeIf(contender -> benchmark.baselines().contains(contender) && !contenders.contains(contender));
        return row();
    }

    private String row() {
        double ours = median(benchmark.ours());
        return String.format(
                Locale.ROOT,
                "| %s | %.1f | %s | %s |",
                benchmark.name(),
                ours,
                fastestBaseline()
                        .map(best -> String.format(
                                Locale.ROOT,
                                "%.1f%s | %.2fx",
                                median(best),
                                best.name().endsWith("PERSISTED") ? " (persisted)" : "",
                                median(best) / ours))
                        .orElse(" | "),
                benchmark
                        .reference()
                        .map(other -> String.format(Locale.ROOT, "%s %.1f s", other, median(other)))
                        .orElse(""));
    }

    private Optional<Contender> fastestBaseline() {
        return benchmark.baselines().stream()
                .filter(seconds::containsKey)
                .min(Comparator.comparingDouble(this::median));
    }

    private double median(Contender contender) {
        return Turns.median(requireNonNull(seconds.get(contender)));
    }

    private void time(Contender contender, boolean withProof) throws IOException, InterruptedException {
        FileUtils.deleteDirectory(OUTPUT.toFile());
        Data data = benchmark.data();
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
        command.addAll(List.of("-Xmx" + benchmark.heap(), "-Dspark.master=local[*]", "-Dspark.driver.host=127.0.0.1"));
        if (withProof) {
            command.add("-D" + Task.PROOF + "=" + PROOF);
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Contender.class.getName()));
        command.addAll(
                List.of(contender.name(), data.format(), schema, data.folder().toString(), OUTPUT.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(LOG.toFile());
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        builder.start().waitFor();
        double time = Files.readAllLines(LOG).stream()
                .filter(line -> line.startsWith(Contender.RESULT))
                .mapToDouble(line -> Double.parseDouble(line.substring(Contender.RESULT.length())))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(contender + " failed: see " + LOG.toAbsolutePath()));
        System.err.printf(Locale.ROOT, "  %s: %s %.1f s%n", benchmark.name(), contender, time);
        seconds.computeIfAbsent(contender, first -> new ArrayList<>()).add(time);
    }
}
