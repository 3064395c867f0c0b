package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestBucket;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An incremental job's state through the goals that deploy and run it. */
@Tag(TestAccount.ALSO_REAL)
class IncrementalIT {

    private static final String STATE = "--gluesmith-state";
    private static final String JOB = """
            parameters: {data: {}}
            sources:
              raw: {format: csv, path: "${data}/in/", schema: "id STRING", incremental: true}
            sinks:
              out: {input: raw, format: csv, withHeader: false, path: "${data}/out/", mode: append}
            """;

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @Test
    void stateOutlivesARedeployAndARollbackUntilItIsReset() throws Exception {
        assumeFalse(Maven.OFFLINE, "Maven refuses goals that call AWS when it is offline");
        account.assumeHas("JobExecution");
        TestBucket bucket = account.bucket();
        String data = "-Dglue.param.data=" + bucket.uri();
        TestProject project = account.project("incremental", "").write("src/main/glue/orders.yaml", JOB);
        bucket.put("in/b.csv", "id\nb\n");
        project.mvn("glue:deploy", "glue:start", data).succeeded();

        bucket.put("in/a.csv", "id\na\n");
        project.write("src/main/glue/orders.yaml", JOB + "description: second\n");
        assertThat(project.mvn("glue:deploy", "glue:rollback", "glue:start", "glue:state", data)
                        .succeeded())
                .containsSubsequence(
                        "Rolled back",
                        "1 new file, 1 handled before",
                        "/" + account.namePrefix() + "orders",
                        "'" + bucket.uri() + "/in'",
                        "2 files");
        assertThat(bucket.lines("out/")).containsExactlyInAnyOrder("a", "b");

        assertThat(project.mvn("glue:state", "-Dglue.reset", "-Dglue.startFrom=beginning")
                        .succeeded())
                .contains("Reset. The next run reads every file.");
    }

    @Test
    void thePlaceOfTheStateMovesOnlyWhenADeployNamesAnother() throws IOException {
        account.assumeHas("UpdateJob");
        Deployment deployment = new Deployment(account);
        deployment.deploy();
        assertThat(account.job("orders").defaultArguments()).doesNotContainKey(STATE);

        deployment.source = "{incremental: true}";
        deployment.deploy();
        String first = account.job("orders").defaultArguments().get(STATE);
        assertThat(first).matches(account.bucket().uri() + "/gluesmith/state/\\d{12}/[a-z0-9-]+");

        deployment.bucket = account.bucket().uri() + "/elsewhere";
        deployment.deploy();
        assertThat(account.job("orders").defaultArguments()).containsEntry(STATE, first);
        assertThat(deployment.deploy()).singleElement().asString().startsWith("No change");

        deployment.glueBlock = "{arguments: {gluesmith-state: 's3://own/state'}}";
        deployment.deploy();
        deployment.rollBack(null);
        assertThat(account.job("orders").defaultArguments()).containsEntry(STATE, "s3://own/state");
    }
}
