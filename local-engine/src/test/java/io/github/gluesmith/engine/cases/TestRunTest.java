package io.github.gluesmith.engine.cases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply.CaseResult;
import io.github.gluesmith.engine.protocol.Reply.Outcome;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.spark.LocalSpark;
import io.github.gluesmith.engine.testfile.TestReader;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestRunTest {

    private static final LocalSpark SPARK = new LocalSpark();

    private static final String ZIPS = """
            parameters:
              least: {type: int, default: 10}
            sources:
              zips: {format: csv, path: never/in, schema: "zip STRING, city STRING, pop INT", sample: zips.csv, stageThreshold: 1}
            steps:
              flagged: {transform: FlagDuplicatesInColumn, input: zips, source_column: city, target_column: flag}
              big: {transform: SplitRows, input: flagged, comparison_dict: {pop: {">": "${least}"}}, name1: towns, name2: rest}
              unread: {transform: Map, input: zips, f: {third: pop / 3}}
            sinks:
              towns: {input: big.towns, format: csv, path: never/out}
              flagged: {input: big.rest, format: csv, path: never/rest, partition_by: [city]}
            """;

    @TempDir
    Path module;

    @BeforeEach
    void writeSample() throws IOException {
        Files.writeString(module.resolve("zips.csv"), "zip,city,pop\n01001,S,11\n");
    }

    @Test
    void casesPassOnSinksStepsKeysAndErrorRecords() throws IOException {
        Files.writeString(module.resolve("other.csv"), "\uFEFFzip,city,pop\r\n02,F,12\r\n03,F,x\r\n");
        assertPass(ZIPS, """
                cases:
                  the earlier row is the one written first:
                    given: {zips: [{zip: 9, city: A, pop: 12}, {zip: 01001, city: A, pop: 11}, {City: B}]}
                    expect:
                      towns: [{zip: 01001, flag: True}, {zip: "9", flag: "False"}]
                      flagged: [{city: B, pop: null}]
                      big.rest: [{}]
                      zips.errors: []
                      zips: {ordered: true, rows: [{pop: 12}, {pop: 11}, {city: B}]}
                  a step with a sink's name, and one that no sink reads:
                    given: {zips: [{city: A, pop: 1}, {city: A, pop: 20}]}
                    expect:
                      flagged: {step: true, rows: [{flag: False}, {flag: True}]}
                      unread: {tolerance: 0.001, rows: [{third: 0.333}, {third: 6.667}]}
                  the sample:
                    expect: {towns: [{zip: 01001}]}
                  a parameter:
                    parameters: {least: 11}
                    expect: {towns: []}
                  a file:
                    given: {zips: other.csv}
                    expect: {towns: [{zip: 02}], big.errors: [{step: zips, column: pop}]}
                  a value that does not fit:
                    given: {zips: [{pop: many}]}
                    expect: {zips.errors: [{column: pop, reason: Cannot read 'many' as INT., record: '{"pop":"many"}'}]}
                  a broken threshold:
                    given: {zips: [{pop: a}, {pop: 1.5}]}
                    expect_failure: more than its stageThreshold of 1
                  what only writing refuses:
                    given: {zips: [{city: "", pop: 1}]}
                    expect_failure: Cannot partition by 'city'
                """);
        assertThat(module.toFile().list()).containsExactlyInAnyOrder("zips.csv", "other.csv");
    }

    @Test
    void anIncrementalJobHasNoStateAndOnlyTheHistoryThatACaseGives() {
        assertPass("""
                sources:
                  zips: {format: csv, path: never/in, sample: zips.csv, incremental: true, start_from: 2999-01-01}
                  earlier: {format: csv, path: never/out, schema: zip STRING, history: true}
                steps:
                  unseen: {transform: Sql, input: [zips, earlier], query: SELECT * FROM zips ANTI JOIN earlier USING (zip)}
                sinks:
                  out: {input: unseen, format: csv, path: never/out, mode: append}
                """, """
                cases:
                  a first run:
                    expect: {out: [{zip: 01001}]}
                  a later run:
                    given: {earlier: [{zip: 01001}]}
                    expect: {out: []}
                """);
    }

    @Test
    void failuresSayHowTheRowsDiffer() {
        List<CaseResult> results = run(ZIPS, """
                cases:
                  duplicates:
                    given: {zips: [{city: A, pop: 11}, {city: A, pop: 11}, {city: "B\\u00a0", pop: 12}]}
                    expect: {towns: [{pop: 11}, {pop: 12, city: B}]}
                  order:
                    given: {zips: [{pop: 11}, {pop: 12}]}
                    expect: {towns: {ordered: true, rows: [{pop: 12}, {pop: 11}]}}
                  no tolerance:
                    expect: {unread: [{third: 3.667}]}
                  no failure:
                    expect_failure: stageThreshold
                  another failure:
                    given: {zips: [{pop: a}, {pop: b}]}
                    expect_failure: j.yaml
                  a failure:
                    given: {zips: [{pop: a}, {pop: b}]}
                    expect: {towns: []}
                """);

        assertThat(results).extracting(CaseResult::outcome).containsOnly(Outcome.FAILED);
        assertThat(text(results.get(0))).isEqualTo("""
                t.yaml:4:14: Case 'duplicates': 'towns' has other rows than expected (2 expected, 3 found, 1 alike).
                  - missing    {pop: 12, city: "B"}
                  + unexpected {pop: 11, city: "A"}
                  + unexpected {pop: 12, city: "B\\u00A0"}""");
        assertThat(text(results.get(1))).contains("in another order, from row 1", "- expected {pop: 12}");
        assertThat(text(results.get(2))).contains("+ unexpected {third: 3.6666666666666665}");
        assertThat(text(results.get(3))).contains("The job succeeded, but should fail with 'stageThreshold'.");
        assertThat(text(results.get(4))).contains("but not with 'j.yaml'", "'zips' has 2 error records");
        assertThat(text(results.get(5))).contains("The job failed.", "column 'pop' in t.yaml:16:20");
    }

    @Test
    void aMissingRowPointsToTheErrorRecords() {
        assertThat(text(run(ZIPS, "cases: {lost: {given: {zips: [{pop: x}]}, expect: {towns: [{}]}}}")
                        .get(0)))
                .endsWith("'zips' made error records (1). To see them, expect 'zips.errors: []'.");
    }

    @Test
    void mistakesArePlacedAndAreNoFailureThatACaseCanExpect() {
        List<CaseResult> results = run(ZIPS, """
                cases:
                  source: {given: {zipz: []}, expect_failure: Cannot find}
                  given column: {given: {zips: [{pop: x, citty: A}]}, expect_failure: Cannot find}
                  file: {given: {zips: gone.csv}, expect_failure: Cannot find}
                  names: {expect: {townz: [], big.town: [], big: [], bigg.errors: [], towns: [{popp: 1}, {pop: 1.5}]}}
                """);

        assertThat(results).extracting(CaseResult::outcome).containsOnly(Outcome.INVALID);
        assertThat(text(results.get(0))).isEqualTo("t.yaml:2:20: Cannot find the source 'zipz'. Did you mean 'zips'?");
        assertThat(text(results.get(1)))
                .isEqualTo("t.yaml:3:42: Cannot find column 'citty' in 'zips'. Did you mean 'city'?");
        assertThat(text(results.get(2))).startsWith("t.yaml:4:24: ").contains("gone.csv");
        assertThat(text(results.get(3)))
                .containsSubsequence(
                        "Did you mean 'towns'?",
                        "Did you mean 'big.towns'?",
                        "'big' gives several frames",
                        "Did you mean 'big.errors'?",
                        "Did you mean 'pop'?",
                        "Cannot read '1.5' as INT");
    }

    @Test
    void valuesTakeTheTypesOfTheSchema() {
        assertPass("""
                sources:
                  in:
                    format: json
                    path: in
                    stageThreshold: -1
                    schema: >-
                      id INT NOT NULL, day DATE, at TIMESTAMP, price DECIMAL(22,2), ok BOOLEAN, raw BINARY, f FLOAT,
                      box STRUCT<w: INT, tags: ARRAY<ARRAY<STRING>>>, by MAP<DATE, STRUCT<n: DOUBLE>>, `a.b` STRING
                steps:
                  texts:
                    transform: Sql
                    input: in
                    query: SELECT day + 1 AS next, hour(at) AS h, price * 2 AS twice, string(raw) AS raw, box.tags[0][0] AS tag FROM `in`
                sinks:
                  out: {input: in, format: parquet, path: out}
                  texts: {input: texts, format: parquet, path: texts}
                """, """
                cases:
                  all:
                    given:
                      in:
                        - &row
                          id: 1
                          day: 2027-01-31
                          at: 2027-01-31T10:00:00+02:00
                          price: 12345678901234567890.1
                          ok: true
                          raw: aGk=
                          f: 0.1
                          box: {w: 2, tags: [[01001, null], []]}
                          by: {2027-01-01: {n: NaN}}
                          a.b: 1.50
                        - {id: 2, box.w: 3}
                        - {ok: false}
                    expect:
                      out: [*row, {box: {w: 3}, by: null, "`a.b`": null}]
                      texts: [{next: 2027-02-01, h: 8, twice: 24691357802469135780.20, raw: hi, tag: "01001"}, {}]
                      in.errors: [{column: id}]
                """);
    }

    @Test
    void withNoSchemaTheSampleGivesTheTypesOrElseTheRows() throws IOException {
        Files.writeString(module.resolve("a.json"), "{\"n\": 1.5, \"mixed\": 1}\n{\"mixed\": \"x\"}\n");
        String job = """
                sources:
                  a: {format: json, path: a, sample: a.json}
                  b: {format: json, path: b}
                  c: {format: csv, path: c}
                steps:
                  types: {transform: Sql, input: [a, b, c], query: "SELECT typeof(struct(a.n, mixed.long, b.n, zip, c.n)) AS t FROM a, b, c"}
                sinks:
                  out: {input: types, format: json, path: out}
                """;
        List<CaseResult> results = run(job, """
                cases:
                  typed:
                    given: {a: [{n: 1, mixed: 2}], b: [{n: 1, zip: 01001}], c: [{n: 1}]}
                    expect: {out: [{t: "struct<n:double,long:bigint,n:bigint,zip:string,n:string>"}], a: [{mixed: 2}]}
                  no columns: {given: {b: [], c: []}, expect: {out: []}}
                  no rows: {expect: {out: []}}
                """);

        assertThat(text(results.get(0))).isEmpty();
        assertThat(text(results.get(1))).contains("Cannot tell the columns of 'b'");
        assertThat(text(results.get(2))).contains("The case gives no rows for 'c'");
    }

    @Test
    void aFailedCheckFailsTheCaseUnlessItIsExpectedOrOnlyWarns() {
        String job = """
                sources:
                  in: {format: csv, path: in, schema: id INT}
                sinks:
                  out: {input: in, format: csv, path: out, checks: [{unique: id}, {min_rows: 5, severity: warning}]}
                """;
        List<CaseResult> results = run(job, """
                cases:
                  warned: {given: {in: [{id: 1}]}, expect: {out: [{id: 1}]}}
                  expected: {given: &twice {in: [{id: 1}, {id: 1}]}, expect_failure: "fails the\u00A0check 'unique: id'"}
                  unexpected: {given: *twice, expect: {out: [{}, {}]}}
                  only a warning: {given: *twice, expect_failure: min_rows}
                """);

        assertThat(results)
                .extracting(CaseResult::outcome)
                .containsExactly(Outcome.PASSED, Outcome.PASSED, Outcome.FAILED, Outcome.FAILED);
    }

    @Test
    void framesWhoseKeysDependOnTheRowsCanBeExpected() {
        assertPass("""
                sources:
                  events: {format: csv, path: in}
                steps:
                  parsed: {transform: Unbox, input: events, path: body, format: json}
                  tables: {transform: Relationalize, input: parsed, name: t}
                sinks:
                  all: {input: tables, format: csv, path: "out/${key}"}
                """, """
                cases:
                  tables:
                    given: {events: [{body: '{"tags": [7, 8], "w": 5}'}]}
                    expect:
                      all/t: [{body.w: 5}]
                      tables.t_body.tags: {ordered: true, rows: [{index: 0, body.tags.val: 7}, {index: 1}]}
                """);
    }

    private void assertPass(String job, String tests) {
        assertThat(run(job, tests)).isNotEmpty().allSatisfy(result -> {
            assertThat(text(result)).isEmpty();
            assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
        });
    }

    private List<CaseResult> run(String job, String tests) {
        JobFile file = new JobFile("t.yaml", tests);
        List<String> all = TestReader.read(file, new Problems()).stream()
                .map(test -> test.name().text())
                .toList();
        return TestRun.run(
                        SPARK.get(),
                        new Request.Test(module.toString(), new JobFile("j.yaml", job), file, all, Map.of()))
                .cases();
    }

    private static String text(CaseResult result) {
        return result.problems().stream().map(Problem::toString).collect(joining("\n"));
    }
}
