package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.gluesmith.it.aws.AwsStandIn;
import io.github.gluesmith.it.aws.SparkOnS3;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestBucket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole path from a job file to rows in S3, through Maven. */
@Tag(TestAccount.ALSO_REAL)
class DeployIT {

    private static final String JOB = """
            description: Flag repeated city names, then split by population
            parameters:
              data: {default: "s3://example-bucket"}
            sources:
              zips:
                format: json
                path: ${data}/raw/zips/
                schema: "_id STRING, city STRING, pop BIGINT"
            steps:
              flagged:
                transform: FlagDuplicatesInColumn
                input: zips
                source_column: city
                target_column: flag_col
              by_size:
                transform: SplitRows
                input: flagged
                comparison_dict:
                  pop: {">": 10000, "<": 20000}
                name1: towns
                name2: others
            sinks:
              all: {input: flagged, format: json, path: "${data}/out/all/", checks: {unique: city, severity: warning}}
              towns: {input: by_size.towns, format: parquet, path: "${data}/out/towns/"}
            glue:
              timeout_minutes: 30
            """;

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @BeforeAll
    static void needsMavenOnline() {
        assumeFalse(Maven.OFFLINE, "Maven refuses goals that call AWS when it is offline");
    }

    @Test
    void deploysOnceAndStarts() throws Exception {
        TestBucket bucket = account.bucket();
        bucket.put("raw/zips/a.json", """
                {"_id": "1", "city": "ELM", "pop": 15000}
                {"_id": "2", "city": "ELM", "pop": 90}
                {"_id": "3", "city": "OAK", "pop": 12000}
                """);
        String configuration = """
                <configuration>
                  <bucket>overruled</bucket>
                  <param><data>%s</data></param>
                  <defaults><workers>3</workers><tags.team>maps</tags.team></defaults>
                </configuration>
                """.formatted(bucket.uri());
        TestProject project = account.project("deploy", configuration).write("src/main/glue/zips.yaml", JOB);

        String output = project.mvn("glue:deploy", "glue:deploy", "glue:start", "-Dglue.bucket=" + bucket.name())
                .succeeded();

        assertThat(output).containsSubsequence("Upload s3://", "Create job", "No change to job", "ended as SUCCEEDED");
        assertThat(account.job("zips").numberOfWorkers()).isEqualTo(3);
        assertThat(account.job("zips").defaultArguments()).containsEntry("--data", bucket.uri());
        if (account.has("JobExecution")) {
            assertThat(bucket.lines("out/all/")).hasSize(3);
            assertThat(output).contains("repeated values in 2 of 3 rows").doesNotContain("\"pop\":");
            assertThat(bucket.parquetRows("out/towns/")).isEqualTo(2);
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "GLUESMITH_TEST_DATA", matches = ".+")
    void theZipCodesGiveTheSameCountsOnGlueAndUnderSparkSubmit() throws Exception {
        account.assumeHas("JobExecution");
        SparkOnS3 spark = account.spark();
        TestBucket bucket = account.bucket();
        for (String lake : List.of("glue", "submit")) {
            bucket.put(lake + "/raw/zips/zips.json", Path.of(System.getenv("GLUESMITH_TEST_DATA"), "zips.json"));
        }
        TestProject project = account.project("deploy-zips", "").write("src/main/glue/zips.yaml", JOB);

        project.mvn("glue:deploy", "glue:start", "-Dglue.param.data=" + bucket.uri() + "/glue")
                .succeeded();
        Path bundle = project.path("target/deploy-zips-1.0-glue.jar");
        spark.submit(bundle, "--gluesmith-job", "zips", "--data", bucket.uri() + "/submit")
                .succeeded();

        for (String lake : List.of("glue", "submit")) {
            List<String> rows = bucket.lines(lake + "/out/all/");
            assertThat(rows.size()).isEqualTo(29_467);
            assertThat(rows.stream()
                            .filter(row -> row.contains("\"flag_col\":\"True\""))
                            .count())
                    .isEqualTo(12_769);
            assertThat(bucket.parquetRows(lake + "/out/towns/")).isEqualTo(3_286);
        }
    }

    @Test
    void aRedeployWritesNothingAndARunThatThrowsFailsTheBuild() throws Exception {
        AwsStandIn aws = account.standIn();
        TestProject project = account.project("deploy-failing", "").write("src/main/glue/zips.yaml", JOB);
        String data = "-Dglue.param.data=" + account.bucket().uri();
        project.mvn("glue:deploy", data).succeeded();
        assertThat(aws.takeWrites()).containsExactly("s3:PutObject", "s3:PutObject", "s3:PutObject", "glue:CreateJob");

        String output =
                project.delete("target").mvn("glue:deploy", "glue:start", data).output();

        assertThat(aws.takeWrites()).containsExactly("glue:StartJobRun");
        assertThat(output).containsSubsequence("err | ", "BUILD FAILURE", "ended as FAILED", "raw/zips");
    }

    @Test
    void promotesAnApprovedPlanRollsBackAndRemovesWhatIsLeftOver() throws Exception {
        AwsStandIn aws = account.standIn();
        TestProject project = account.project("promote", "")
                .write("src/main/glue/zips.yaml", JOB)
                .write("src/main/glue/old.yaml", JOB);
        project.mvn("glue:deploy").succeeded();
        aws.takeCalls();

        project.delete("src/main/glue/old.yaml").write("src/main/glue/zips.yaml", JOB.replace("pop BIGINT", "pop INT"));
        assertThat(project.mvn("glue:plan", "-Dglue.output=approved.json", "-Dglue.failOnDifference")
                        .failed())
                .contains("columns of towns, pop: bigint -> int", " glue:destroy -Dglue.job=old", "1 job to update");
        assertThat(aws.takeWrites()).isEmpty();

        project.write("src/main/glue/zips.yaml", "what is promoted comes from the jar: [");
        assertThat(project.mvn("glue:deploy", "-Dglue.bundle=target/promote-1.0-glue.jar", "-Dglue.plan=approved.json")
                        .succeeded())
                .contains("columns of towns, pop: bigint -> int", "Deployed to account")
                .doesNotContain("Valid: ");
        String jar = account.job("zips").defaultArguments().get("--extra-jars");
        assertThat(project.path("target/promote-1.0-glue.jar"))
                .hasBinaryContent(
                        account.bucket().bytes(URI.create(jar).getPath().substring(1)));

        project.write("src/main/glue/zips.yaml", JOB);
        assertThat(project.mvn("glue:rollback").succeeded()).contains("(release 2 -> 3, a copy of 1)");
        assertThat(account.job("zips").defaultArguments()).doesNotContainValue(jar);

        aws.takeCalls();
        project.mvn("glue:destroy", "-Dglue.job=old").succeeded();
        assertThat(aws.takeWrites()).containsExactly("glue:DeleteJob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deploy", "upload", "rollback", "destroy"})
    void noGoalWorksInAnotherAccount(String goal) throws Exception {
        AwsStandIn aws = account.standIn();
        TestProject project = account.project("account-" + goal, "").write("src/main/glue/zips.yaml", JOB);

        assertThat(project.mvn("glue:" + goal, "-Dglue.accountId=999999999999").failed())
                .contains("allows only 999999999999");
        assertThat(aws.takeCalls()).containsExactly("sts:GetCallerIdentity");
    }

    @Test
    void startNeedsTheJobNamedWhenThereAreSeveral() throws Exception {
        TestProject project = account.project("start-several", "")
                .write("src/main/glue/zips.yaml", JOB)
                .write("src/main/glue/towns.yaml", JOB);

        assertThat(project.mvn("glue:start").failed()).contains("-Dglue.job=NAME. Choose from: towns, zips.");
    }
}
