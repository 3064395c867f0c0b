package io.github.gluesmith.run.bind;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.spec.Problem;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.ParameterValues;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobBinderTest {

    private static List<String> problems(String yaml) {
        Problems problems = new Problems();
        JobReader.read(new JobFile("j.yaml", yaml), problems)
                .ifPresent(spec -> new JobBinder().bind(spec, ParameterValues.of(spec, Map.of(), problems), problems));
        return problems.all().stream().map(Problem::toString).toList();
    }

    private static List<String> problemsOfPaths(String parameter, String source, String sink) {
        return problems("""
                parameters: {p: %s}
                sources: {in: {format: csv, path: '%s'}}
                sinks:
                  first: {input: in, format: csv, path: 's3://b/first'}
                  out: {input: in, format: csv, path: '%s', mode: overwrite}
                """.formatted(parameter, source, sink));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DropDuplicates                                 | Choose from: FlagDuplicatesInColumn, RemoveDuplicates,
            DropFields, paths: [`a.b`]                     | a name in backticks needs quotes too
            RenameField, old_name: a, new_name: NULL       | no value (for the text NULL, put it in quotes)
            """)
    void aNewcomersSlipGetsItsRemedy(String step, String remedy) {
        assertThat(problems("""
                        sources: {in: {format: csv, path: in, nullValue: NULL}}
                        steps: {a: {input: in, transform: %s}}
                        sinks: {out: {input: a, format: csv, path: out}}
                        """.formatted(step))).singleElement().asString().contains(remedy);
    }

    @Test
    void allProblemsOfStructureComeInOnePass() {
        assertThat(problems("""
                        parameters:
                          data: {default: x}
                          mode: {}
                        sources:
                          zips: {format: cvs, path: a}
                          more: {format: csv, path: "${dta}", schema: "id STRNG", withHeader: maybe}
                        steps:
                          a: {transform: FlagDuplicateInColumn, input: zip}
                          b: {transform: SplitRows, input: c, comparison_dict: {x: {"=>": 1}}, nam1: z}
                          c: {transform: FlagDuplicatesInColumn, input: b.frame1, source_column: x}
                          d: {transform: SplitRows, input: [zips, more], comparison_dict: {x: {">": 1}}, name1: frame2}
                          e: {transform: SplitRows, input: zips, comparison_dict: {x: {">": 1}}}
                        sinks:
                          x: {input: e, format: csv, path: o1, mode: overwrite, partition_by: [x]}
                          y: {input: e.frame3, format: csv}
                          y: {}
                        """))
                .zipSatisfy(
                        List.of(
                                "3:3: Glue claims the job argument --mode",
                                "5:18: Invalid 'format'. Unknown value 'cvs'. Did you mean 'csv'?",
                                "6:29: Unknown parameter 'dta'. Declare it under 'parameters'. Did you mean 'data'?",
                                "6:47: Invalid 'schema'. Unsupported data type \"STRNG\"",
                                "6:71: Invalid 'withHeader'. Expected true or false",
                                "8:18: Unknown transform 'FlagDuplicateInColumn'. Did you mean 'FlagDuplicatesInColumn'?",
                                "8:48: Cannot find a source or step named 'zip'. Did you mean 'zips'?",
                                "9:61: Invalid 'comparison_dict'. Unknown operator '=>'",
                                "9:72: Unknown key 'nam1' for SplitRows. Did you mean 'name1'?",
                                "10:3: Missing 'target_column'",
                                "10:49: These steps read each other in a cycle: b -> c -> b",
                                "11:3: name1 and name2 are both 'frame2'",
                                "11:36: SplitRows takes 1 input, but 2 are named",
                                "14:14: 'e' gives several frames. Choose from: e.frame1, e.frame2, e.errors",
                                "14:46: With partition_by, 'overwrite' could mean two things",
                                "15:3: Missing 'path' for sink 'y'",
                                "15:14: Cannot find input 'e.frame3'",
                                "16:3: The key 'y' is repeated"),
                        (problem, start) -> assertThat(problem).startsWith("j.yaml:" + start));
    }

    @Test
    void writingErrorsAsksForAThreshold() {
        String job =
                "sources: {in: {format: csv, path: a, info: x}}\nsinks: {bad: {input: in.errors, format: json, path: b}}";
        assertThat(problems(job)).singleElement().asString().contains("'in.errors' can never hold a row");
        assertThat(problems(job.replace("info: x", "max_error_rate: 0.1"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}              | s3://b/raw           | s3a://b/raw/out/  | overlaps source 'in'
            {}              | s3://b/lake/raw/x    | s3://b//lake      | overlaps source 'in'
            {}              | s3://b/*/2027/*.csv  | s3://b/out        | overlaps source 'in'
            {}              | s3://b/{x/y,out/z}   | s3://b/out        | overlaps source 'in'
            {}              | ${p}/raw             | ${p}/x/../raw     | overlaps source 'in'
            {}              | s3://b/raw           | s3://b/first/more | overlaps sink 'first'
            {}              | s3://b/raw           | s3://c/           | would overwrite everything
            {}              | s3://b/raw           | s3://c            | would overwrite everything
            {default: ""}   | s3://b/raw           | s3://c/out/${p}   | would move sink 'out' up
            {default: ../x} | s3://b/raw           | s3://c/out/${p}   | would move sink 'out' up
            {}              | s3://b/raw           | s3:/c/out         | has no bucket
            """)
    void sinkPathsThatPutDataAtRiskAreRefused(String parameter, String source, String sink, String expected) {
        assertThat(problemsOfPaths(parameter, source, sink)).anyMatch(problem -> problem.contains(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "s3://b/raw, s3://b/raw2",
        "s3://b/*.csv, s3://b/out",
        "s3://b/raw, s3://c/raw",
        "${p}/raw, ${p}/out",
        "s3://b/raw, s3://${p}/out",
        "s3://b/raw, ${p}"
    })
    void neighboursAreNoOverlap(String source, String sink) {
        assertThat(problemsOfPaths("{}", source, sink)).isEmpty();
    }
}
