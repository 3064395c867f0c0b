package io.github.gluesmith.engine.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.engine.protocol.Request;
import io.github.gluesmith.engine.spark.LocalSpark;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataSampleTest {

    private static final LocalSpark SPARK = new LocalSpark();

    @TempDir
    Path folder;

    private Reply.Sampled sample(String format, String text, Map<String, String> options) throws IOException {
        Charset encoding = Charset.forName(options.getOrDefault("encoding", "UTF-8"));
        Path file = Files.writeString(folder.resolve("data"), text, encoding);
        return DataSample.of(SPARK, new Request.Sample(file.toString(), format, options));
    }

    private static String text(Reply.Sampled reply, String encoding) {
        return new String(Base64.getDecoder().decode(reply.sample().base64()), Charset.forName(encoding));
    }

    @Test
    void aLargeCsvFileKeepsItsOwnFirstLinesUpToARecordsEnd() throws IOException {
        String record = "München;\"a\r\nb\r\nc\"\r\n";

        Reply.Sampled reply = sample("csv", "Ort;Text\r\n" + record.repeat(9_000), Map.of("encoding", "ISO-8859-1"));

        assertThat(text(reply, "ISO-8859-1")).isEqualTo("Ort;Text\r\n" + record.repeat(33));
        assertThat(reply.sample().columns()).containsOnlyKeys("Ort", "Text");
    }

    @Test
    void aLargeJsonArrayIsCutAndOneHugeRecordIsRefused() throws IOException {
        String array = "[" + "{\"n\": 1, \"ü\": [\"x\"]},".repeat(100_000) + "{}]";

        assertThat(text(sample("json", array, Map.of("encoding", "UTF-16")), "UTF-16"))
                .isEqualTo("{\"n\":1,\"ü\":[\"x\"]}\n".repeat(100));
        assertThat(sample("json", "{\"data\": " + array + "}", Map.of())
                        .problems()
                        .toString())
                .contains("longer than 1 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void aLargeColumnarFileKeepsItsTypes(String format) throws IOException {
        Path written = folder.resolve("out");
        SPARK.get()
                .range(0, 20_000, 1, 1)
                .selectExpr("md5(string(id)) AS `a.b`", "timestamp_seconds(id) AS at")
                .write()
                .format(format)
                .save(written.toString());
        File file = written.toFile().listFiles((parent, name) -> name.startsWith("part-"))[0];

        Reply.Sample sample = DataSample.of(SPARK, new Request.Sample(file.toString(), format, Map.of()))
                .sample();

        assertThat(sample.rows()).isEqualTo(100);
        assertThat(sample.columns()).containsExactly(entry("a.b", "string"), entry("at", "timestamp"));
    }

    @Test
    void badRecordsAndOptionsAreTold() throws IOException {
        assertThat(sample("csv", "a,b\n1,2\n1,2,3\n4,5\n", Map.of()).problems())
                .singleElement()
                .matches(problem -> !problem.stopsTheJob() && problem.message().contains("1 of the first 3 records"));
        assertThat(sample("csv", "a\n", Map.of("seperator", ";")).problems().toString())
                .contains("Did you mean 'separator'?");
        assertThat(sample("csv", "a\n", Map.of("decimalSeparator", ","))
                        .problems()
                        .toString())
                .contains("'decimalSeparator' has no effect");
    }
}
