package io.github.gluesmith.engine.compat;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Java17Options;
import java.io.Reader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every expected value is the output of JDK 17, where this test runs without the agent. */
class Java17AgentTest {

    private static final Map<String, String> EXPECTED_BY_EXPRESSION = Map.ofEntries(
            entry("string(d)", "1.9999999999999998E23"),
            entry("string(f)", "3.3554448E7"),
            entry("to_json(struct(d, f))", "{\"d\":1.9999999999999998E23,\"f\":3.3554448E7}"),
            entry("string(cast(d AS decimal(38, 0)))", "199999999999999980000000"),
            entry("string(cast(f AS decimal(38, 0)))", "33554448"),
            entry("md5(string(d))", "205808de14020a1a9f663a45ebdf11b2"),
            entry("format_string('%.1f', d)", "199999999999999980000000.0"),
            entry("format_number(d, 0)", "199,999,999,999,999,980,000,000"),
            entry("string(round(d, -7))", "1.9999999999999998E23"),
            entry("regexp_replace(s, '\\\\b', '|')", "|café| |naïve|"),
            entry("regexp_replace(s, '\\\\w', 'x')", "xxxé xxïxx"),
            entry("date_format(t, 'F')", "7"),
            entry(
                    "date_format(t, 'G EEE EEEE MMM MMMM QQQQ h:mm a')",
                    "AD Sat Saturday Sep September 3rd quarter 3:00 PM"),
            entry("date_format(t, 'z zzzz')", "UTC Coordinated Universal Time"),
            entry("string(to_timestamp('1 Sep 2024 3:04 PM', 'd MMM yyyy h:mm a'))", "2024-09-01 15:04:00"),
            entry("string(to_timestamp('2024-07-01 12:00 PDT', 'yyyy-MM-dd HH:mm z'))", "2024-07-01 19:00:00"),
            entry("string(to_utc_timestamp('1900-07-01 12:00:00', 'EST'))", "1900-07-01 17:00:00"),
            entry("string(to_utc_timestamp('1967-07-01 12:00:00', 'MST'))", "1967-07-01 19:00:00"),
            entry("string(to_utc_timestamp('1940-07-01 12:00:00', 'HST'))", "1940-07-01 22:00:00"),
            entry("string(to_utc_timestamp('1967-07-01 12:00:00', 'PST'))", "1967-07-01 19:00:00"));

    private static final Properties RESULTS = new Properties();

    @TempDir
    static Path directory;

    @BeforeAll
    static void runProbe() throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        if (Runtime.version().feature() >= Java17Options.MIN_JDK_VERSION) {
            command.addAll(Java17Options.COMMON_OPTIONS);
            command.add(Java17Options.writeAgentJar(directory.resolve("agent.jar")));
            // By default the JVM doesn't verify the JDK's own classes.
            command.add("-XX:+BytecodeVerificationLocal");
        }
        command.add(JdkProbe.class.getName());
        command.addAll(EXPECTED_BY_EXPRESSION.keySet());
        Path log = directory.resolve("probe.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        try (Reader reader = Files.newBufferedReader(directory.resolve(JdkProbe.RESULTS_FILE))) {
            RESULTS.load(reader);
        }
    }

    @Test
    void sparkExpressionsReturnGluesValues() {
        assertThat(RESULTS).containsAllEntriesOf(EXPECTED_BY_EXPRESSION);
    }

    @Test
    void sparkWritesGluesCellsAndPartitionDirectories() {
        assertThat(RESULTS)
                .contains(
                        entry("csv", "1.9999999999999998E23,3.3554448E7"),
                        entry("partition", "key=1.9999999999999998E23"));
    }

    @Test
    void randomDoublesAndFloatsHaveJava17sDigits() {
        assertThat(RESULTS)
                .contains(
                        entry("toString", "2a73f546"),
                        entry("append", "cb5037d1"),
                        entry("concat", "f9bf92a7"),
                        entry("valueOf", "2955c571"),
                        entry("format", "b6fbc1b2"));
    }

    @Test
    void mathFunctionsHaveJava17sLastBit() {
        assertThat(RESULTS).contains(entry("tanh", "a696b824"), entry("cbrt", "cde25837"));
    }

    @Test
    void customZoneAliasesAreUnchanged() {
        assertThat(RESULTS).containsEntry("customAlias", "Australia/Sydney");
    }
}
