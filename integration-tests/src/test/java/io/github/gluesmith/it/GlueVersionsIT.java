package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gluesmith.it.aws.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One job with every extension gives the same rows on each Glue version's Spark, and on JDK 25 as on JDK 17. */
class GlueVersionsIT {

    private static final String JOB = """
            sources:
              people: {format: csv, path: "s3://lake/in/", sample: people.csv}
            steps:
              phoned: {transform: FormatPhoneNumber, input: people, source_column: phone, default_region: US}
              hashed: {transform: CryptographicHash, input: phoned, source_columns: name, secret_id: any}
              printed:
                transform: Map
                input: hashed
                f:
                  large: CAST(CAST(large AS DOUBLE) AS STRING)
                  time: date_format(CAST(time AS TIMESTAMP), 'd MMM h:mm a')
            sinks:
              files: {input: printed, format: parquet, path: "s3://lake/files/", table: shop.files}
              snapshots: {input: phoned, format: iceberg, path: "s3://lake/snapshots/", table: shop.snapshots, mode: append}
            glue: {version: "%s"}
            """;

    @ParameterizedTest
    @CsvSource({"5.0, 2.12-3.5.4", "5.1, 2.12-3.5.6", "6.0, 2.13-4.1.1", "6.1, 2.13-4.1.3"})
    void runsOnTheJdkOfMaven(String glueVersion, String sparkVersion) throws Exception {
        TestProject project = createProject("glue-" + glueVersion, glueVersion, "");

        assertRun(project, glueVersion);

        assertThat(project.read("target/glue/engine-" + glueVersion + ".args"))
                .contains("spark-sql_" + sparkVersion + ".jar");
    }

    @Test
    void runsOnAJdk17Toolchain() throws Exception {
        assumeTrue(Jvm.JDK_17.isPresent(), "GLUESMITH_JDK17 is not set");
        Path javaHome = Jvm.JDK_17.orElseThrow();
        String configuration = """
                <configuration>
                  <jdkToolchain><version>17</version></jdkToolchain>
                  <jvmArgs>-showversion</jvmArgs>
                </configuration>""";
        TestProject project = createProject("glue-jdk-17", "5.1", configuration)
                .write(".mvn/maven.config", "--toolchains=toolchains.xml")
                .write("toolchains.xml", """
                        <toolchains><toolchain>
                          <type>jdk</type>
                          <provides><version>17</version></provides>
                          <configuration><jdkHome>%s</jdkHome></configuration>
                        </toolchain></toolchains>""".formatted(javaHome));

        assertRun(project, "5.1");

        assertThat(project.read("target/glue/engine-5.1.log")).contains("version \"17");
    }

    private static void assertRun(TestProject project, String glueVersion) throws Exception {
        assertThat(project.mvn("glue:run", "-Dglue.warmUp=false").succeeded())
                .contains("people.files: 1 row", "people.snapshots: 1 row", "name_hashed", "| +14083415669 |")
                .contains("| 1.9999999999999998E23 |", "| 3 Sep 4:05 PM |")
                .doesNotContain("WARNING:");
        assertThat(project.read("target/glue/engine-" + glueVersion + ".log"))
                .contains("WARN NativeCodeLoader")
                .doesNotContain("WARNING:", "VM warning", "SLF4J");
    }

    private static TestProject createProject(String name, String glueVersion, String configuration) throws IOException {
        return TestProject.named(name)
                .write("pom.xml", TestProject.pom("app", "", configuration))
                .write("people.csv", "name,phone,large,time\nAda,408-341-5669,2e23,2026-09-03 16:05:00\n")
                .write("src/main/glue/people.yaml", JOB.formatted(glueVersion));
    }
}
