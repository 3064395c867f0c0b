package io.github.gluesmith.plugin.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromotionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Lscala/reflect/ScalaSignature; | 5.1 | 5.0 | false |
            Lscala/reflect/ScalaSignature; | 5.1 | 6.0 | true  | It was built for Glue 5.1
            Lscala/reflect/ScalaSignature; |     | 6.0 | false | Without app-glue.schemas.json
            Ljava/lang/Deprecated;         | 5.1 | 6.0 | false |
            """)
    void scalaClassesGoOnlyToAGlueWithTheirScala(
            String inClass, String builtFor, String glue, boolean fails, String words) throws IOException {
        Path jar = folder.resolve("app-glue.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("lib/A.class"));
            zip.write(inClass.getBytes(UTF_8));
        }
        if (builtFor != null) {
            new BuiltBundle(jar, List.of(builtFor), List.of()).writeNotes();
        }
        JobFile job = new JobFile("zips.yaml", "sources: {a: {}}\nsinks: {b: {}}");
        Problems problems = new Problems();

        new Promotion(jar)
                .check(new ModuleJobs(folder, List.of(job), Map.of(), Map.of("version", glue)), List.of(), problems);

        assertThat(problems.hasErrors()).isEqualTo(fails);
        assertThat(problems.all())
                .hasSize(words == null ? 0 : 1)
                .allMatch(problem -> problem.message().contains(words));
    }

    @Test
    void whatIsNoBundleIsRefused() throws IOException {
        Path plainJar = folder.resolve("app.jar");
        new ZipOutputStream(Files.newOutputStream(plainJar)).close();
        Path text = Files.writeString(folder.resolve("plan.json"), "{}");

        assertThatThrownBy(new Promotion(plainJar)::jobs).hasMessageContaining("app.jar is no bundle");
        assertThatThrownBy(new Promotion(text)::jobs).hasMessageContaining("plan.json is no bundle");
        assertThatThrownBy(new Promotion(folder)::jobs).hasMessageContaining("which glue.bundle names");
    }
}
