package io.github.gluesmith.extension.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.run.TestJobs;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaintextErrorsTest {
    private static final String JOB = """
            sources:
              in: {format: csv, path: "${data}/in", schema: "id INT, n STRING, email STRING" %s}
            steps:
              hashed: {transform: CryptographicHash, input: in, source_columns: [email], algorithm: SHA256}
              dropped: {transform: DropFields, input: hashed, paths: [email]}
              early: {transform: Map, input: hashed, f: {n: int(n)}, stageThreshold: -1}
              late: {transform: Map, input: dropped, f: {n: int(n)}, stageThreshold: -1}
              copied: {transform: Filter, input: early.errors, f: "true"}
            sinks:
              bad: {format: parquet, path: "${data}/bad", input: %s}
            """;

    private TestJobs jobs;

    @BeforeEach
    void writeInput(@TempDir Path directory) {
        jobs = new TestJobs(directory);
        jobs.write("in/1.csv", "id,n,email\n1,x,ann@example.com\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ', stageThreshold: 5' | in.errors    | in
            ', stageThreshold: 5' | late.errors  | in
            ''                    | early.errors | early
            ''                    | copied       | early
            """)
    void refusesErrorRecordsWithPlaintext(String sourceOptions, String input, String stage) {
        assertThatThrownBy(() -> jobs.run(JOB.formatted(sourceOptions, input)))
                .hasMessageContainingAll("error records of '" + stage + "'", "email", "allow_plaintext: true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            late.errors                         | false
            early.errors, allow_plaintext: true | true
            """)
    void acceptsErrorRecordsWithoutPlaintextOrWhenAllowed(String input, boolean hasPlaintext) {
        jobs.run(JOB.formatted("", input));
        assertThat(jobs.rows("bad")).hasSize(1).allMatch(row -> row.contains("ann@example.com") == hasPlaintext);
    }
}
