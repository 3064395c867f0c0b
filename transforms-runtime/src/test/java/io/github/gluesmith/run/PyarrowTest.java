package io.github.gluesmith.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reader that shares no code with Spark gets the same values from each format. */
class PyarrowTest {

    private static final String SCALARS = "flag tiny small regular big single twice money exact text day instant wall";

    private static final String JOB = """
            sources:
              ids: {format: csv, path: "${data}/in", schema: id INT}
            steps:
              values:
                transform: Map
                input: ids
                f:
                  flag: try_element_at(array(true, false), id)
                  tiny: try_element_at(array(-128Y, 127Y), id)
                  small: try_element_at(array(-32768S, 32767S), id)
                  regular: try_element_at(array(-2147483648, 2147483647), id)
                  big: try_element_at(array(-9223372036854775808L, 9007199254740993L), id)
                  single: try_element_at(array(float('-0.0'), 1.5F), id)
                  twice: try_element_at(array(4.9E-324D, 2E23D), id)
                  special: try_element_at(array(double('NaN'), double('-Infinity')), id)
                  money: try_element_at(array(-0.01BD, 9999999.99BD), id)
                  exact: try_element_at(array(CAST(0 AS DECIMAL(38,10)), 9999999999999999999999999999.9999999999BD), id)
                  text: try_element_at(array('', ' \uD83D\uDE00,"é"\\n\\\\ '), id)
                  day: try_element_at(array(DATE'1600-02-29', DATE'9999-12-31'), id)
                  instant: try_element_at(array(TIMESTAMP'1969-12-31 23:59:58.000001', TIMESTAMP'2027-01-07 08:00:00.999999'), id)
                  extreme: try_element_at(array(TIMESTAMP'1600-01-01', TIMESTAMP'9999-12-31 23:59:59.999999'), id)
                  wall: try_element_at(array(TIMESTAMP_NTZ'1900-01-01', TIMESTAMP_NTZ'2027-03-14 02:30:00.000001'), id)
                  bytes: try_element_at(array(X'', X'FF00'), id)
                  list: try_element_at(array(array(), array(1, null)), id)
                  record: try_element_at(array(named_struct('x', int(null), 'y', string(null)), named_struct('x', 1, 'y', 'a')), id)
                  pairs: try_element_at(array(map(), map('k', 1, 'n', null)), id)
              selected: {transform: SelectFields, input: values, paths: [id, %s]}
            sinks:
              out: {input: selected, format: %s, path: "${data}/out"}
            """;

    /** Left out is what the format lacks, or pyarrow's reader of it: ORC times beyond nanoseconds' range, JSON maps and NaN. */
    @ParameterizedTest
    @CsvSource({
        "parquet, special extreme bytes list record pairs",
        "orc, special bytes list record pairs",
        "json, extreme list record",
        "csv, special extreme"
    })
    void pyarrowReadsTheValuesThatWereWritten(String format, String moreColumns, @TempDir Path directory)
            throws Exception {
        String python = System.getenv("GLUESMITH_PYARROW");
        assumeTrue(python != null, "GLUESMITH_PYARROW is not set");
        List<String> columns = List.of((SCALARS + " " + moreColumns).split(" "));
        TestJobs jobs = new TestJobs(directory);
        jobs.write("in/ids.csv", "id\n1\n2\n3\n");

        jobs.run(JOB.formatted(String.join(", ", columns), format));

        List<String> command =
                new ArrayList<>(List.of(python, "src/test/python/compare_with_pyarrow.py", format, directory + "/out"));
        command.addAll(columns);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s", output).isZero();
    }
}
