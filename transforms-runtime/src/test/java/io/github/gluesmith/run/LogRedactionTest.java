package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.spec.job.JobFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogRedactionTest {
    private static final String SECRET = "4111x1111";
    private static final String JOB = """
            parameters: {data: {}}
            sources:
              in: {format: csv, path: "${data}/in", schema: "%s"}
            steps:
              s: {input: in, %s}
            sinks:
              out: {input: s, format: parquet, path: "${data}/out", checks: [{unique: card}]}
            """;

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id INT, card BIGINT | transform: Filter, f: id > 0                             | 1.csv, at line 2.
            id INT, card STRING | transform: Filter, f: id > 0                             | repeated values in 2 of 2
            id INT, card STRING | transform: Map, f: {card: int(card)}                     | CAST_INVALID_INPUT
            id INT, card STRING | transform: Map, f: {card: int(card)}, stageThreshold: 1  | column 'card'
            id INT, card STRING | transform: Filter, f: raise_error(card) IS NULL          | step 's' failed
            """)
    void logsValuesOnlyOnRequest(String schema, String step, String expected) {
        String job = JOB.formatted(schema, step);
        assertThat(captureOutput(job, "true")).contains(SECRET);
        assertThat(captureOutput(job, "false"))
                .contains(expected, "--gluesmith-log-values true")
                .doesNotContain(SECRET);
    }

    /** The run's own log, Spark's log and the stack trace of the failure. */
    private String captureOutput(String job, String logValues) {
        TestJobs jobs = new TestJobs(directory);
        jobs.write("in/1.csv", "id,card\n1," + SECRET + "\n2," + SECRET + "\n");
        JobArguments arguments =
                JobArguments.parse(List.of("--data", directory.toString(), "--gluesmith-log-values", logValues));
        StringWriter output = new StringWriter();
        WriterAppender appender =
                WriterAppender.newBuilder().setName("capture").setTarget(output).build();
        appender.start();
        LoggerContext log4j = LoggerContext.getContext(false);
        LoggerConfig logger = new LoggerConfig("org.apache", Level.INFO, false);
        logger.addAppender(appender, null, null);
        log4j.getConfiguration().addLogger(logger.getName(), logger);
        log4j.updateLoggers();
        try {
            catchThrowable(() -> JobMain.runJob(jobs.spark(), arguments, new JobFile("job.yaml", job), output::write))
                    .printStackTrace(new PrintWriter(output));
        } finally {
            log4j.getConfiguration().removeLogger(logger.getName());
            log4j.updateLoggers();
        }
        return output.toString();
    }
}
