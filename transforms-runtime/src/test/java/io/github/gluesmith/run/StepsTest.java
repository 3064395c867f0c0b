package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.spec.ProblemException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What transforms need of a job: parameters in SQL, whole collections, samples, order and error counts. */
class StepsTest {

    private static final String SOURCE = """
            parameters: {data: {}, least: {default: 2}, name: {default: "x' OR 'a' = 'a"}}
            sources:
              in: {format: csv, path: "${data}/in.csv"}
            """;

    private Path folder;
    private TestJobs jobs;

    @BeforeEach
    void start(@TempDir Path temp) {
        folder = temp;
        jobs = new TestJobs(temp);
        jobs.write("in.csv", "n,k\n1,a\n5,b\n9,a\n");
    }

    private RunSummary run(String steps, String input) {
        return jobs.run(SOURCE + "steps:\n" + steps.indent(2) + "sinks:\n  out: {input: " + input
                + ", format: parquet, path: '${data}/out', mode: overwrite}\n");
    }

    @Test
    void parametersAreBoundNotSpliced() {
        run("""
                kept: {transform: Filter, input: in, f: "int(n) > :least OR k = :name"}
                named: {transform: Map, input: kept, f: {who: ":name"}}
                q: {transform: Sql, input: named, query: "SELECT count(*) + :least AS c, max(who) AS w, '$${env:HOME}' AS t FROM named"}
                """, "q");
        assertThat(jobs.rows("out")).containsExactly("4,x' OR 'a' = 'a,${env:HOME}");
    }

    @Test
    void aMistakeInSqlPointsAtItsLine() {
        String step = """
                q:
                  transform: Sql
                  input: in
                  query: |
                    SELECT n
                    FROM in
                    WHERE kk = 'a'
                """;
        assertThatThrownBy(() -> run(step, "q"))
                .hasMessageStartingWith("job.yaml:11:13: Invalid SQL.")
                .hasMessageContaining("`k`");
        assertThatThrownBy(() -> run(step.replace("FROM in", "FROM inn"), "q"))
                .hasMessageStartingWith("job.yaml:10:12: Cannot read 'inn'");
        assertThatThrownBy(() -> run(step.replace("kk =", "k = = ="), "q")).hasMessageStartingWith("job.yaml:11:");
    }

    @Test
    void aFailedCastFailsTheRun() {
        assertThatThrownBy(() -> run("m: {transform: Map, input: in, f: {k: CAST(k AS INT)}}", "m"))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll("'a'", "try_cast");
    }

    @Test
    void orderHoldsThroughStepsThatKeepRows() {
        run("""
                spread: {transform: Repartition, input: in, num_partitions: 3}
                later: {transform: Map, input: in, f: {n: "concat(n, '0')"}}
                both: {transform: Union, input: [later, spread]}
                known: {transform: Join, input: [both, in], keys1: k, keys2: k, how: semi}
                flagged: {transform: FlagDuplicatesInColumn, input: known, source_column: k, target_column: f}
                firsts: {transform: Filter, input: flagged, f: "f = 'False'"}
                """, "firsts");
        assertThat(jobs.rows("out")).containsExactly("10,a,False", "50,b,False");
    }

    @Test
    void aSinkTakesAWholeCollectionAndKeysStayNames() {
        RunSummary summary = jobs.run(SOURCE + """
                steps:
                  parts: {transform: SplitRows, input: in, comparison_dict: {k: {"=": a}}, name1: ../a, name2: b}
                  big: {transform: MapToCollection, input: parts, callable: {transform: Filter, f: "int(n) > :least"}}
                sinks:
                  out: {input: big, format: parquet, path: "${data}/out/${key}"}
                """);
        assertThat(summary.rows()).isEqualTo(Map.of("out/%2E.%2Fa", 1L, "out/b", 1L));
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("%2E.%2Fa", "b");
    }

    @Test
    void aSampleIsPublishedWithTheSinksOrNotAtAll() {
        String steps = """
                peek: {transform: Spigot, input: in, path: "${data}/peek", options: {topk: "${least}"}}
                two: {transform: Repartition, input: peek, num_partitions: 2}
                """;
        assertThat(run(steps, "two").rows()).containsEntry("peek.sample", 2L);
        assertThat(jobs.dataFiles("out")).hasSize(2);

        assertThatThrownBy(() -> run(
                        steps + "bad: {transform: SplitRows, input: two, comparison_dict: {k: {'>': 1}}}",
                        "bad.frame1"))
                .isInstanceOf(ErrorThresholdException.class);
        assertThat(jobs.dataFiles("peek")).hasSize(1);
        assertThatThrownBy(() -> run(steps.replace("/peek", "/out/peek"), "two"))
                .hasMessageContaining("overlaps sink 'out'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 FROM frame1",
                "SELECT * FROM frame1 LIMIT 1",
                "SELECT * FROM frame1 WHERE false",
                "SELECT n FROM frame1 JOIN range(0)"
            })
    void errorsAreFoundWhateverLaterStepsLeaveUnread(String query) {
        jobs.write("in.csv", "n,k\n" + "5,a\n".repeat(5_000) + "x,b\n");
        assertThatThrownBy(() -> run(
                        "s: {transform: SplitRows, input: in, comparison_dict: {n: {'>': 1}}}\nq: {transform: Sql, input: s.frame1, query: "
                                + query + "}",
                        "q"))
                .hasMessageContaining("'s' has 1 error record in 5,001 rows");
    }

    @Test
    void aCleanRunCountsItsErrorsInNoPassOfTheirOwn() {
        var scheduler = jobs.spark().sparkContext().dagScheduler();
        int before = scheduler.numTotalJobs();
        RunSummary summary = run("s: {transform: SplitRows, input: in, comparison_dict: {n: {'>': 1}}}", "s.frame1");
        assertThat(summary.errors()).isEqualTo(Map.of("in", 0L, "s", 0L));
        assertThat(scheduler.numTotalJobs() - before).isEqualTo(1);
    }
}
