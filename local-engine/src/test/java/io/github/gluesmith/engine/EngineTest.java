package io.github.gluesmith.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.protocol.Call;
import io.github.gluesmith.engine.protocol.Channel;
import io.github.gluesmith.engine.protocol.EngineJvm;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.protocol.Start;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One real engine, spoken to as the plugin does. */
class EngineTest {

    private static final String JOB = """
            parameters:
              data: {}
            sources:
              zips: {format: csv, path: "${data}/in", sample: zips.csv}
            steps:
              flagged: {transform: FlagDuplicatesInColumn, input: zips, source_column: city, target_column: flag}
              big: {transform: SplitRows, input: flagged, comparison_dict: {pop: {">": 10}}, stageThreshold: 1}
            sinks:
              big: {input: big.frame1, format: csv, path: "${data}/out"}
            """;

    @TempDir
    static Path module;

    private static Process engine;
    private static Channel channel;

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(module.resolve("zips.csv"), "city,pop\nA,11\nA,12\nB,x\n,13\n");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        // The JVM's own log goes to standard output, where it must not be taken for a reply.
        command.addAll(List.of(
                "-Xlog:gc", "-cp", System.getProperty("java.class.path"), EngineJvm.MAIN_CLASS, Start.FOR_RUNS.name()));
        engine = new ProcessBuilder(command)
                .redirectError(module.resolve("engine.log").toFile())
                .start();
        channel = new Channel(engine.getInputStream(), engine.getOutputStream(), line -> {});
    }

    @AfterAll
    static void endsWhenItsInputCloses() throws Exception {
        engine.getOutputStream().close();
        assertThat(engine.waitFor()).isZero();
    }

    private static Reply ask(Request request) throws IOException {
        channel.send(new Call(List.of(), request));
        Reply reply = channel.receive(Reply.class).orElseThrow();
        while (reply instanceof Reply.Progress) {
            reply = channel.receive(Reply.class).orElseThrow();
        }
        return reply;
    }

    private static List<String> check(String yaml) throws IOException {
        Reply reply = ask(new Request.Check(module.toString(), List.of(new JobFile("j.yaml", yaml)), Map.of(), false));
        return ((Reply.Checked) reply)
                .problems().stream()
                        .map(problem -> problem.severity() + " " + problem)
                        .toList();
    }

    private static Reply.Ran run(String yaml) throws IOException {
        return (Reply.Ran) ask(new Request.Run(
                module.toString(),
                new JobFile("j.yaml", yaml),
                Map.of(),
                module.resolve("run/j").toString(),
                true));
    }

    @Test
    void describesEveryTransform() throws IOException {
        assertThat(((Reply.Described) ask(new Request.Describe())).transforms().toString())
                .contains("name=FlagDuplicatesInColumn", "name=SplitRows");
    }

    @Test
    void independentProblemsOfColumnsComeTogether() throws IOException {
        assertThat(check(JOB)).isEmpty();
        assertThat(check(JOB.replace("source_column: city", "source_column: citty")
                        + "  raw: {input: zips, format: orc, path: raw, partition_by: [state]}"))
                .containsExactly(
                        "ERROR j.yaml:6:76: Cannot find column 'citty' in 'zips'. Did you mean 'city'?",
                        "ERROR j.yaml:10:61: Cannot find column 'state' in 'zips'. Choose from: city, pop.");
    }

    @Test
    void aSinkThatOverwritesAnotherJobsSinkIsRefused() throws IOException {
        List<JobFile> jobs = List.of(
                new JobFile("orders.yaml", JOB.replace("/out\"", "/out\", mode: overwrite")),
                new JobFile("returns.yaml", JOB.replace("/out\"", "/out/returns\", mode: append")));
        Reply.Checked reply = (Reply.Checked) ask(new Request.Check(module.toString(), jobs, Map.of(), true));
        assertThat(reply.problems())
                .singleElement()
                .asString()
                .contains("orders.yaml", "would delete the files of sink 'big' of job 'returns'");
    }

    @Test
    void anIncrementalJobRunsOnItsWholeSampleAndNoHistory() throws IOException {
        Reply.Ran ran = run("""
                sources:
                  zips: {format: csv, path: in, sample: zips.csv, incremental: true, start_from: 2999-01-01}
                  earlier: {format: csv, path: out, schema: "city STRING, pop STRING", history: true}
                steps:
                  both: {transform: Union, input: [zips, earlier]}
                sinks:
                  out: {input: both, format: csv, path: out, mode: append}
                """);
        assertThat(ran.problems()).isEmpty();
        assertThat(ran.sinks()).extracting(Reply.SinkPreview::rows).containsExactly(4L);
    }

    @Test
    void aSchemaStandsInForASampleAndWithNeitherValidationSaysSo() throws IOException {
        assertThat(check(JOB.replace("sample: zips.csv", "schema: 'city VARCHAR(9), pop DATE'")))
                .singleElement()
                .asString()
                .contains("Cannot compare column 'pop' (DATE) with '10'");
        assertThat(check(JOB.replace(", sample: zips.csv", "")))
                .singleElement()
                .asString()
                .startsWith("WARNING j.yaml:4:3: Cannot check");
        assertThat(run(JOB.replace(", sample: zips.csv", "")).problems().toString())
                .contains("has no 'sample' to run on");
        assertThat(check(JOB.replace("zips.csv", "zip.csv")))
                .singleElement()
                .asString()
                .contains("Cannot find the sample 'zip.csv'");
    }

    @Test
    void columnsThatDependOnRowsComeFromTheSampleOrStayUnchecked() throws IOException {
        Files.writeString(module.resolve("events.csv"), "body\n\"{\"\"tags\"\":[1,2],\"\"w\"\":5}\"\n");
        String job = """
                sources:
                  events: {format: csv, path: in, sample: events.csv}
                steps:
                  parsed: {transform: Unbox, input: events, path: body, format: json}
                  kept: {transform: DropFields, input: parsed, paths: body.ww}
                  tables: {transform: Relationalize, input: kept, name: t}
                sinks:
                  all: {input: tables, format: csv, path: "out/${key}"}
                """;

        assertThat(check(job)).singleElement().asString().startsWith("ERROR j.yaml:5:55: Cannot find column 'body.ww'");
        assertThat(check(job.replace("sample: events.csv", "schema: body STRING")))
                .singleElement()
                .asString()
                .startsWith("WARNING j.yaml:4:3: Cannot check the columns and types of what reads 'parsed'");
        assertThat(run(job.replace(".ww", ".w")).sinks())
                .extracting(Reply.SinkPreview::name)
                .containsExactly("all/t", "all/t_body.tags");
    }

    @Test
    void aFailedCheckShowsItsRowsAndAWarningIsInTheSummary() throws IOException {
        String job = JOB.replace("/out\"}", "/out\", checks: {unique: city, severity: %s}}");

        assertThat(run(job.formatted("warning")).problems()).singleElement().matches(problem -> !problem.stopsTheJob());
        assertThat(run(job.formatted("error")).problems().toString())
                .contains("repeated values in 2 of 3 rows", "{\"city\":\"A\",\"pop\":\"12\",\"flag\":\"True\"}");

        var summary =
                new ObjectMapper().readTree(module.resolve("run/j/summary.json").toFile());
        assertThat(summary.at("/sinks/big/warnings/0/count").asInt()).isEqualTo(2);
    }

    @Test
    void aRunReplacesItsOutputOnlyIfItSucceeds() throws IOException {
        assertThat(run(JOB.replace("  big: {input", "  earlier: {input")).problems())
                .isEmpty();
        Reply.Ran ran = run(JOB);
        assertThat(ran.sinks())
                .containsExactly(new Reply.SinkPreview(
                        "big",
                        3,
                        List.of("city", "pop", "flag"),
                        List.of(
                                List.of("A", "11", "False"),
                                List.of("A", "12", "True"),
                                List.of("null", "13", "False"))));

        assertThat(run(JOB.replace(", stageThreshold: 1", "")).problems().toString())
                .contains("j.yaml:7:3: 'big' has 1 error record");

        assertThat(module.resolve("run").toFile().list()).containsExactly("j");
        assertThat(module.resolve("run/j").toFile().list()).containsExactlyInAnyOrder("big", "summary.json");
        var summary =
                new ObjectMapper().readTree(module.resolve("run/j/summary.json").toFile());
        assertThat(summary.at("/sinks/big/rows").asInt()).isEqualTo(3);
        assertThat(summary.at("/steps/big/errors").asInt()).isEqualTo(1);
    }
}
