package io.github.gluesmith.engine.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.JobReport;
import io.github.gluesmith.engine.protocol.JobReport.Field;
import io.github.gluesmith.engine.protocol.JobReport.Frame;
import io.github.gluesmith.engine.protocol.JobReport.Kind;
import io.github.gluesmith.engine.protocol.JobReport.Node;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.samples.SampleRun;
import io.github.gluesmith.engine.spark.LocalSpark;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What real runs gather for the report page. */
class JobReportTest {

    private static final LocalSpark SPARK = new LocalSpark();

    private static final String SOURCES = """
            sources:
              orders: {format: csv, path: a, sample: orders.csv, schema: "id INT, who STRING, total STRING"}
              people: {format: json, path: b, sample: people.json}
            """;

    @TempDir
    static Path module;

    private JobReport report;

    @BeforeAll
    static void writeSamples() throws IOException {
        Files.writeString(module.resolve("orders.csv"), "id,who,total\n1,ann,10\n2,bob,20\n3,ann,x\n4,,40\n");
        Files.writeString(module.resolve("people.json"), """
                {"name": "ann", "home": {"city": "Oslo", "zip": "01"}, "pets": [{"kind": "cat", "age": 2}, {"kind": "dog", "age": 3}]}
                {"name": "bob", "home": {"city": "Rome", "zip": "02"}, "pets": []}
                """);
        Files.writeString(
                module.resolve("many.csv"),
                IntStream.range(0, 3000).mapToObj(i -> i + "," + i % 7 + "\n").collect(joining("", "id,k\n", "")));
    }

    @Test
    void countsEachFrameOnceHoweverOftenItIsRead() throws IOException {
        run(SOURCES + """
                steps:
                  flagged: {transform: FlagDuplicatesInColumn, input: orders, source_column: who, target_column: again}
                  sized: {transform: SplitRows, input: flagged, comparison_dict: {total: {">": 15}}, stageThreshold: 1}
                  twice: {transform: Sql, input: flagged, query: "SELECT * FROM flagged UNION ALL SELECT * FROM flagged"}
                  one: {transform: Filter, input: twice, f: "id = 1"}
                  unread: {transform: DropFields, input: people, paths: pets}
                sinks:
                  sized: {input: sized.frame1, format: csv, path: x}
                  one: {input: one, format: csv, path: y}
                  bad: {input: sized.errors, format: json, path: z}
                """);

        assertThat(counts(
                        "orders", "flagged", "sized.frame1", "sized.frame2", "sized.errors", "twice", "one", "unread"))
                .containsExactly(4L, 4L, 2L, 2L, 1L, 8L, 2L, null);
        assertThat(frame("flagged").firstRows().rows())
                .containsExactly(
                        List.of("1", "ann", "10", "False"),
                        List.of("2", "bob", "20", "False"),
                        List.of("3", "ann", "x", "True"),
                        Arrays.asList("4", null, "40", "False"));
        assertThat(node("sized").errors().count()).isOne();
        assertThat(node("sized").errors().firstRecords().rows().toString()).contains("'x' is not a number");
        assertThat(frame("unread").firstRows().note()).startsWith("No sink needs");
        assertThat(sources("sized.frame1", "again")).containsExactly("orders.who");
        assertThat(sources("unread", "name")).containsExactly("people.name");
    }

    @Test
    void followsColumnsThroughSql() throws IOException {
        run(SOURCES + """
                steps:
                  wide:
                    transform: Sql
                    input: [orders, people]
                    query: |
                      WITH own AS (SELECT name, home, explode(pets) AS pet FROM people)
                      SELECT o.id + twin.id AS ids, home.city, pet.kind, 1 AS one,
                             named_struct('a', o.total, 'b', home.zip) AS box,
                             sum(o.id) OVER (PARTITION BY name) AS running,
                             (SELECT max(home.zip) FROM people) AS top
                      FROM orders o JOIN own ON o.who = own.name JOIN orders twin ON twin.id = o.id
                  both:
                    transform: Sql
                    input: [wide, orders]
                    query: SELECT box.b AS label, ids FROM wide UNION ALL SELECT who, 0 FROM orders
                  sums: {transform: Sql, input: both, query: "SELECT label, sum(ids) AS sum FROM both GROUP BY ROLLUP(label)"}
                sinks:
                  sums: {input: sums, format: json, path: x}
                """);

        assertThat(sources("wide", "ids")).containsExactly("orders.id");
        assertThat(sources("wide", "city")).containsExactly("people.home.city");
        assertThat(sources("wide", "kind")).containsExactly("people.pets.kind");
        assertThat(sources("wide", "one")).isEmpty();
        assertThat(sources("wide", "box")).containsExactly("orders.total", "people.home.zip");
        assertThat(sources("wide", "box.a")).containsExactly("orders.total");
        assertThat(sources("wide", "running")).containsExactly("orders.id", "people.name");
        assertThat(sources("wide", "top")).containsExactly("people.home.zip");
        assertThat(sources("sums", "label")).containsExactly("people.home.zip", "orders.who");
        assertThat(sources("sums", "sum")).containsExactly("orders.id");
        assertThat(counts("wide", "both", "sums")).containsExactly(4L, 8L, 5L);
    }

    @Test
    void followsColumnsThroughCheckpointsFunctionsAndStepsThatReadRows() throws IOException {
        run(SOURCES + """
                steps:
                  lucky: {transform: Sql, input: people, query: "SELECT uuid() AS id, to_json(home) AS text, pets FROM people"}
                  parsed: {transform: Unbox, input: lucky, path: text, format: json}
                  renamed: {transform: RenameField, input: parsed, old_name: text.zip, new_name: text.code}
                  tables: {transform: Relationalize, input: parsed, name: t}
                sinks:
                  all: {input: tables, format: json, path: "x/${key}"}
                  renamed: {input: renamed, format: json, path: y}
                """);

        assertThat(sources("renamed", "text.code")).containsExactly("people.home");
        assertThat(sources("tables.t_pets", "pets.val.kind")).containsExactly("people.pets.kind");
        assertThat(counts("parsed", "tables.t", "tables.t_pets")).containsExactly(2L, 2L, 2L);
    }

    @Test
    void showsWhatTheRunWroteForEveryKindOfExpressionAndFile() throws IOException {
        Dataset<Row> people =
                SPARK.get().read().json(module.resolve("people.json").toString());
        for (String format : List.of("parquet", "orc")) {
            people.write().format(format).save(module.resolve(format).toString());
            String job = """
                    sources:
                      people: {format: FORMAT, path: a, sample: FORMAT}
                    steps:
                      flagged: {transform: FlagDuplicatesInColumn, input: people, source_column: home.city, target_column: again}
                      made:
                        transform: Map
                        input: flagged
                        f:
                          ages: transform(pets, pet -> pet.age + length(name))
                          parsed: from_json(to_json(home), 'city STRING')
                          other: nullif(nvl(name, 'x'), 'ann')
                          bytes: binary(name)
                          pairs: map(name, timestamp'2027-01-01 10:00:00')
                          most: (1.25 * size(pets)) BETWEEN 1 AND 3
                    sinks:
                      made: {input: made, format: parquet, path: x}
                    """.replace("FORMAT", format);

            assertThat(run(job, false).sinks()).isEqualTo(run(job).sinks());
            assertThat(frame("made").firstRows().rows()).hasSize(2);
            assertThat(counts("people", "flagged")).containsExactly(2L, 2L);
            assertThat(sources("made", "again")).containsExactly("people.home.city");
        }
    }

    @Test
    void saysWhereThePlanHidesWhatAColumnIsMadeFrom() throws IOException {
        run(SOURCES + """
                steps:
                  side: {transform: Sql, input: orders, query: "SELECT id, twice FROM orders, LATERAL (SELECT id * 2 AS twice)"}
                  later: {transform: Sql, input: side, query: "SELECT id + twice AS sum FROM side"}
                sinks:
                  later: {input: later, format: json, path: x}
                """);

        assertThat(field("later", "sum").gaps())
                .containsExactly("Spark's plan doesn't show all that 'side' makes 'twice' from.");
    }

    @Test
    void aValueThatNoSinkNeedsCannotFailTheRun() throws IOException {
        Reply.Ran ran = run(SOURCES + """
                steps:
                  cast: {transform: Sql, input: orders, query: "SELECT id, CAST(total AS INT) AS n FROM orders"}
                  ids: {transform: SelectFields, input: cast, paths: id}
                sinks:
                  ids: {input: ids, format: csv, path: x}
                """);

        assertThat(ran.sinks().get(0).firstRows()).hasSize(4);
        assertThat(frame("cast").firstRows().note()).contains("'x'");
        assertThat(frame("cast").rows()).isEqualTo(4);
    }

    @Test
    void thePreviewShowsTheValuesThatWereWritten() throws IOException {
        Reply.Ran ran = run(SOURCES + """
                steps:
                  stamped: {transform: Map, input: orders, f: {token: "concat(uuid(), unix_micros(current_timestamp()))"}}
                  tokens: {transform: SelectFields, input: stamped, paths: token}
                sinks:
                  tokens: {input: tokens, format: csv, path: x}
                """);

        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(module)) {
            for (Path file : files.filter(path -> path.getParent().endsWith("tokens")
                            && path.toString().endsWith(".csv"))
                    .toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        assertThat(ran.sinks().get(0).firstRows()).hasSize(4).allMatch(row -> lines.contains(row.get(0)));
    }

    @Test
    void aCountThatCouldDifferFromTheRunsIsLeftOut() throws IOException {
        run(SOURCES + """
                steps:
                  some: {transform: Filter, input: orders, f: "rand() < 0.5"}
                  fewer: {transform: Filter, input: some, f: "id > 9"}
                sinks:
                  fewer: {input: fewer, format: csv, path: x}
                """);

        assertThat(counts("orders", "some", "fewer")).containsExactly(4L, null, 0L);
        assertThat(frame("some").firstRows().note()).contains("may differ");
    }

    @Test
    void ofALargeSampleOnlyWhatIsExactIsShown() throws IOException {
        run("""
                sources:
                  many: {format: csv, path: a, sample: many.csv}
                steps:
                  typed: {transform: ApplyMapping, input: many, mappings: [[id, string, id, int], [k, string, k, int]]}
                  odd: {transform: Filter, input: typed, f: "id % 2 = 1"}
                  groups: {transform: Sql, input: odd, query: "SELECT k, count(*) AS n FROM odd GROUP BY k"}
                  low: {transform: Filter, input: groups, f: "k = 0"}
                sinks:
                  low: {input: low, format: csv, path: x}
                """);

        assertThat(counts("many", "typed", "odd", "groups", "low")).containsExactly(3000L, 3000L, null, null, 1L);
        assertThat(frame("odd").firstRows().rows()).hasSize(10).startsWith(List.of("1", "1"));
        assertThat(frame("groups").firstRows().rows()).isEmpty();
        assertThat(frame("groups").firstRows().note()).contains("2,000 rows");
        assertThat(report.nodes().get(5).frames().get(0).firstRows().rows()).containsExactly(List.of("0", "214"));
    }

    @Test
    void aRunGivesTheSameWithNoReportAndLeavesTheSessionAsItWas() throws IOException {
        String job = SOURCES + "sinks: {all: {input: people, format: json, path: x}}";
        Reply.Ran without = run(job, false);
        var settings = SPARK.get().conf().get("spark.sql.autoBroadcastJoinThreshold");

        assertThat(without.report()).isNull();
        assertThat(run(job).sinks()).isEqualTo(without.sinks());
        assertThat(SPARK.get().conf().get("spark.sql.autoBroadcastJoinThreshold"))
                .isEqualTo(settings)
                .isNotEqualTo("-1");
    }

    private Reply.Ran run(String yaml) throws IOException {
        return run(yaml, true);
    }

    private Reply.Ran run(String yaml, boolean withReport) throws IOException {
        String output = module.resolve("run").toString();
        Request.Run request =
                new Request.Run(module.toString(), new JobFile("j.yaml", yaml), Map.of(), output, withReport);
        Reply.Ran ran = SampleRun.run(SPARK, request);
        assertThat(ran.problems()).noneMatch(Problem::stopsTheJob);
        report = ran.report();
        return ran;
    }

    private Node node(String name) {
        return report.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Frame frame(String name) {
        return report.nodes().stream()
                .filter(node -> node.kind() != Kind.SINK)
                .flatMap(node -> node.frames().stream())
                .filter(frame -> frame.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private List<Long> counts(String... frames) {
        return Stream.of(frames).map(name -> frame(name).rows()).toList();
    }

    private Field field(String frame, String path) {
        return frame(frame).columns().stream()
                .filter(field -> String.join(".", field.path()).equals(path))
                .findFirst()
                .orElseThrow();
    }

    private List<String> sources(String frame, String path) {
        assertThat(field(frame, path).gaps()).isEmpty();
        return field(frame, path).sources().stream()
                .map(place -> place.frame() + "." + String.join(".", place.path()))
                .toList();
    }
}
