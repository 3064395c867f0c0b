package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InitIT {

    private static final String PLUGIN = "io.github.gluesmith:glue-maven-plugin:" + Maven.VERSION;

    @Test
    void anEmptyFolderBecomesAProjectThatTakesAJobFromTheUsersOwnFile() throws Exception {
        TestProject project = TestProject.named("New Project");
        assertThat(project.mvn(PLUGIN + ":init").succeeded()).contains("Wrote pom.xml", "Wrote .gitignore");
        assertThat(project.path("target")).doesNotExist();
        String pom = project.read("pom.xml");
        project.write(
                "Sales 2027.csv",
                "Monthly export\n\n\"no. ${x}: #1\";is_repeat\n" + "007;\"a\nb\"\n;c\n".repeat(10_000));

        assertThat(project.mvn("glue:init", "-Dglue.data=Sales 2027.csv").succeeded())
                .contains("samples/sales_2027.csv holds your own data: the first ")
                .doesNotContain("Add these lines");
        assertThat(project.read("pom.xml")).isEqualTo(pom);
        assertThat(project.read("src/test/glue/samples/sales_2027.csv")).hasSizeLessThan(1_000);

        // The column's name stays text, which Parquet cannot hold and JSON can.
        assertThat(project.mvn("glue:validate").failed()).contains("column 'no. ${x}: #1'", "write CSV or JSON");
        String jobFile = "src/main/glue/sales_2027.yaml";
        project.write(jobFile, project.read(jobFile).replace("format: parquet", "format: json"));

        assertThat(project.mvn("verify", "glue:run").succeeded().split("glue-maven-plugin:[^:]+:run|glue:[^:]+:run"))
                .satisfiesExactly(
                        verify -> assertThat(verify)
                                .contains("Valid: orders, sales_2027")
                                .doesNotContain("[WARNING]"),
                        run -> assertThat(run).contains("orders.curated: 5 rows", "| 007 ", "This check only warns."));
        assertThat(project.path("target/new-project-1.0.0-SNAPSHOT-glue.jar")).exists();
        assertThat(project.path("target/surefire-reports").toFile().list()).hasSize(2);
    }
}
