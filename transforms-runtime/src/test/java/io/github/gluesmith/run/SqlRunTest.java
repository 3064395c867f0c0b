package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.spec.ProblemException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlRunTest {
    private static final String JOB = """
            parameters: {data: {}, who: {default: ann}, mm: {default: 1}}
            sources:
              a: {format: csv, path: "${data}/a", schema: "id INT, n STRING"}
              b: {format: csv, path: "${data}/b", schema: "key INT"}
            steps:
              first: {transform: Map, input: a, f: {id: id + 1}}
              s: {%s}
            sinks:
              out: {input: s, format: parquet, path: "${data}/out", mode: append}
            """;
    private static final String ERROR_SINK = "  bad: {input: s.errors, format: parquet, path: \"${data}/bad\"}\n";

    private TestJobs jobs;

    @BeforeEach
    void writeInput(@TempDir Path directory) {
        jobs = new TestJobs(directory);
        jobs.write("a/1.csv", "id,n\n1,5\n2,oops\n3,7\n");
        jobs.write("b/1.csv", "key\n2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n = ':who'", "n LIKE '%:who%'"})
    void refusesQuotedParameter(String condition) {
        assertThatThrownBy(() -> jobs.run(JOB.formatted("transform: Filter, input: first, f: \"" + condition + "\"")))
                .hasMessageContainingAll("job.yaml:7:", "The parameter :who is inside the string literal");
    }

    @Test
    void acceptsColonInOtherLiterals() {
        jobs.run(
                JOB.formatted(
                        "transform: Filter, input: first, f: \"n NOT IN ('HH:mm', ':whom', concat(':', 'who'), int(1) || :who)\""));
        assertThat(jobs.rows("out")).hasSize(3);
    }

    @Test
    void failedCastInMapIsErrorRecord() {
        jobs.run(JOB.formatted("transform: Map, input: first, stageThreshold: -1, f: {n: 'int(n) * int(n) + :mm'}")
                + ERROR_SINK);
        assertThat(jobs.rows("out")).containsExactly("2,26", "4,50");
        assertThat(jobs.rows("bad"))
                .singleElement()
                .asString()
                .startsWith("s,,n,")
                .contains("for {\"n\":\"oops\"}", "1.csv", "{\"id\":3,\"n\":\"oops\"}")
                .doesNotContain("ansi");
    }

    @Test
    void thresholdDoesNotCoverEarlierStep() {
        String job = JOB.formatted("transform: Map, input: first, stageThreshold: -1, f: {id: id * 2}")
                .replace("id + 1", "int(n)");
        assertThatThrownBy(() -> jobs.run(job)).hasMessageContaining("step 'first' failed in int(n)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CAST(n AS INT) > 5", "10 / (id - 3) > 0", "IF(id = 3, raise_error('no'), id > 2)"})
    void failedFilterConditionIsErrorRecord(String condition) {
        jobs.run(JOB.formatted("transform: Filter, input: first, stageThreshold: 1, f: \"" + condition + "\"")
                + ERROR_SINK);
        assertThat(jobs.rows("out")).containsExactly("4,7");
        assertThat(jobs.rows("bad")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            transform: Map, input: first, f: {n: CAST(n AS INT)}                  | step 's' failed in CAST(n AS INT)
            transform: Sql, input: first, query: SELECT 1 / (id - 3) q FROM first | step 's' failed in 1 / (id - 3)
            transform: Filter, input: first, f: assert_true(id = 2) IS NULL       | step 'first' or 's' failed
            """)
    void runtimeErrorNamesStep(String step, String expected) {
        assertThatThrownBy(() -> jobs.run(JOB.formatted(step)))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll(expected, "try_cast")
                .hasMessageNotContaining("ansi");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "transform: Join, keys1: [id], keys2: [key]",
                "transform: Sql, query: 'WITH k AS (SELECT key FROM b) SELECT * FROM first JOIN k ON id = key'",
                "transform: Sql, query: 'SELECT * FROM first WHERE id NOT IN (SELECT key FROM b)'",
                "transform: Sql, query: 'SELECT id FROM first INTERSECT SELECT key FROM b'"
            })
    void refusesJoinOfIncrementalSources(String step) {
        assertThatThrownBy(() -> runIncremental(step))
                .hasMessageContainingAll("Step 's' joins 'first' with 'b'", "allow_partial_join: true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            transform: Join, keys1: [id], keys2: [key], allow_partial_join: true    | 1
            transform: Sql, query: SELECT id FROM first UNION ALL SELECT key FROM b | 4
            """)
    void acceptsUnionOrAllowedJoinOfIncrementalSources(String step, int rowCount) {
        runIncremental(step);
        assertThat(jobs.rows("out")).hasSize(rowCount);
    }

    private void runIncremental(String step) {
        jobs.run(
                JOB.formatted("input: [first, b], " + step)
                        .replace("schema:", "incremental: true, start_from: beginning, schema:"),
                "--gluesmith-state",
                jobs.folder().resolve("state").toString());
    }
}
