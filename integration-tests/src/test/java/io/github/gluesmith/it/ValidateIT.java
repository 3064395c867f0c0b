package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ValidateIT {

    private static final String JOB_FILE = "src/main/glue/zips.yaml";
    private static final String JOB = """
            parameters:
              data: {default: "s3://lake"}
            sources:
              zips: {format: json, path: "${data}/raw/", sample: zips.json}
            steps:
              flagged:
                transform: FlagDuplicatesInColumn
                input: zips
                source_column: city
                target_column: flag
            sinks:
              all: {input: flagged, format: parquet, path: "${data}/out/"}
            glue:
              workers: 2
            """;

    @Test
    void reportsJobAndGlueMistakesInOnePass() throws Exception {
        String job = JOB.replace("InColumn", "InColum")
                .replace("input: flagged", "input: flaged")
                .replace("workers", "wrokers");

        TestProject project = project("structure", job);

        assertThat(project.mvn("glue:validate").failed())
                .containsSubsequence(
                        "3 problems",
                        JOB_FILE + ":7:16: ",
                        "Did you mean 'FlagDuplicatesInColumn'?",
                        JOB_FILE + ":12:16: ",
                        "Did you mean 'flagged'?",
                        JOB_FILE + ":14:3: ",
                        "Did you mean 'workers'?");
        assertThat(project.path("target/glue/schema/job.json")).exists();
    }

    @Test
    void checksAndRunsEachJobOnTheSparkOfItsGlueVersion() throws Exception {
        TestProject project = project("versions", JOB.replace("source_column: city", "source_column: citty"))
                .write("src/main/glue/newest.yml", JOB + "  version: \"6.0\"\n");

        assertThat(project.mvn("glue:run").failed())
                .contains("newest.all: 2 rows")
                .contains(JOB_FILE + ":9:20: Cannot find column 'citty' in 'zips'. Did you mean 'city'?");
        assertThat(project.read("target/glue/engine-5.1.args")).contains("spark-sql_2.12-3.5.6.jar");
        assertThat(project.read("target/glue/engine-6.0.args")).contains("spark-sql_2.13-4.1.1.jar");
    }

    @Test
    void refusesAParameterThatNoJobDeclares() throws Exception {
        assertThat(project("parameter", JOB)
                        .mvn("-Dglue.validate.skip", "glue:validate", "glue:run", "-Dglue.param.dta=s3://prod")
                        .failed())
                .containsSubsequence("Skipping glue:validate", "No job declares the parameter 'dta'", "'data'?");
    }

    @Test
    void saysWhatToSetWhenTheToolchainCannotRunSpark() throws Exception {
        TestProject project = project("toolchain", JOB)
                .write("jdk/bin/java", "")
                .write("jdk/bin/java.exe", "")
                .write("jdk/release", "JAVA_VERSION=\"11.0.2\"\n")
                .write("pom.xml", TestProject.pom("app", "", """
                        <configuration><jdkToolchain><version>11</version></jdkToolchain></configuration>"""));
        project.write("toolchains.xml", """
                <toolchains><toolchain>
                  <type>jdk</type>
                  <provides><version>11</version></provides>
                  <configuration><jdkHome>%s</jdkHome></configuration>
                </toolchain></toolchains>""".formatted(project.path("jdk")));

        assertThat(project.mvn("--toolchains", "toolchains.xml", "glue:validate")
                        .failed())
                .contains("Cannot run Spark 3.5.6 (Glue 5.1) on Java 11", "Set jdkToolchain to version 17");
    }

    private static TestProject project(String name, String job) throws IOException {
        return TestProject.named("validate-" + name)
                .write("pom.xml", TestProject.pom("app", "", ""))
                .write("zips.json", "{\"city\": \"A\"}\n{\"city\": \"A\"}\n")
                .write(JOB_FILE, job);
    }
}
