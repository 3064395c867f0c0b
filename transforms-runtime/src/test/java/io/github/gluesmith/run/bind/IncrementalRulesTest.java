package io.github.gluesmith.run.bind;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.state.StartFrom;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncrementalRulesTest {

    private static final String JOB = """
            parameters:
              flag: {default: "true"}
              month: {expr: "date_format(:run_date, 'yyyy-MM')"}
            sources:
              a: {format: csv, path: /a, incremental: true}
              b: {format: csv, path: /b}
            steps:
              joined: {transform: Join, input: [a, b], keys1: [id], keys2: [id]}
            sinks:
              out: {input: joined, format: csv, path: /out, mode: append}
              copy: {input: b, format: csv, path: /copy, mode: overwrite_all}
            """;

    private static List<Problem> problems(String yaml) {
        Problems problems = new Problems();
        JobSpec spec = JobReader.read(new JobFile("job.yaml", yaml), problems).orElseThrow();
        new JobBinder().bind(spec, ParameterValues.of(spec, Map.of(), problems), problems);
        return problems.all();
    }

    @Test
    void onlyTheSinksBehindAnIncrementalSourceAreLimited() {
        assertThat(problems(JOB)).isEmpty();
        assertThat(problems(JOB.replace("/out, mode: append", "'/out/${run_id}'")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mode: append      | mode: overwrite                                | true  | 'overwrite' would wipe
            mode: append      | mode: overwrite_all                            | true  | 'overwrite_all' would wipe
            mode: append      | mode: overwrite_partitions, partition_by: [id] | true  | 'overwrite_partitions' would
            mode: append      | mode: error                                    | false | will fail the second run
            path: /a          | path: '/a/${run_date}'                         | true  | changes from run to run
            path: /a          | path: '/a/${month}'                            | true  | changes from run to run
            path: /b          | path: /b, start_from: beginning                | true  | is for an incremental source
            incremental: true | incremental: '${flag}'                         | true  | Expected true or false
            incremental: true | incremental: true, start_from: 31/1/2027       | true  | Expected 'beginning', or a time
            incremental: true | incremental: true, start_from: 2027-02-30      | true  | Expected 'beginning', or a time
            csv, path: /a     | json, path: /a                                 | false | Give it a 'schema'
            """)
    void saysWhatWouldLoseOrRepeatRows(String from, String to, boolean stops, String message) {
        assertThat(problems(JOB.replace(from, to))).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(message);
            assertThat(problem.stopsTheJob()).isEqualTo(stops);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format: csv, path: /out/, schema: id STRING                     | overlaps
            format: csv, path: /ou, history: true, schema: id STRING        | must read all
            format: json, path: /out, history: true, schema: id STRING      | must read all
            format: csv, path: /out, history: true                          | empty in the first run
            format: csv, path: /copy, history: true, schema: id STRING      | Set that mode
            """)
    void onlyAHistoryOfWhatIsAppendedMayReadASink(String source, String message) {
        assertThat(problems(JOB.replace("format: csv, path: /b", source)))
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains(message));
    }

    @Test
    void twoIncrementalSourcesNeedTwoKeys() {
        String two = JOB.replace("overwrite_all", "append")
                .replace("path: /b", "path: /b, incremental: true, transformation_ctx: a");
        assertThat(problems(two))
                .satisfiesExactly(first -> assertThat(first.message()).contains("would share the state 'a'"));
    }

    @ParameterizedTest
    @CsvSource({
        "Beginning,                    beginning",
        "2027-01-31,                   2027-01-31T00:00:00Z",
        "2027-01-31 03:04,             2027-01-31T03:04:00Z",
        "2027-01-31T03:04:05.5Z,       2027-01-31T03:04:05.500Z",
        "2027-01-31 03:04:05 +0100,    2027-01-31T02:04:05Z",
        "2027-01-31t03:04:05-05:30,    2027-01-31T08:34:05Z"
    })
    void startFromTakesATimeAsPeopleTypeIt(String typed, String meant) {
        assertThat(StartFrom.TYPE.read(Node.of(typed))).hasToString(meant);
    }
}
