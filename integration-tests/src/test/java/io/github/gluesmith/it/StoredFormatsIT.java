package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestBucket;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.job.JobDefinition;
import io.github.gluesmith.plugin.release.job.ManagedKeys;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableSchema;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Opens what the plugin stored in version 1 of each format. The fixtures must never be written again. */
class StoredFormatsIT {

    private static final Path FIXTURES =
            Maven.CHECKOUT.resolve("integration-tests/src/test/resources/stored-formats/v1");

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @Test
    void appliesAnApprovedPlanAndRollsBackToAReleaseRecord() throws IOException {
        account.standIn();
        try (Aws aws = account.connect()) {
            TestBucket bucket = new TestBucket(aws.s3(), "stored-formats-v1");
            Deployment deployment = new Deployment(account);
            deployment.bucket = bucket.name();
            deployment.namePrefix = "v1-";
            deployment.sink = "{path: 's3://lake/${data}/'}";
            deployment.glueBlock = "{schedule: 'cron(0 3 * * ? 2099)', workers: 3, max_retries: 1, tags: {team: data}}";
            deployment.parameters.put("data", "orders");
            deployment.schemas = List.of(new Reply.SinkSchema("orders", "b", Map.of("id", "bigint")));

            deployment.plan(aws).requireApproved(FIXTURES.resolve("plan.json"));
            deployment.deploy();
            Map<String, String> arguments =
                    aws.glue().getJob(get -> get.jobName("v1-orders")).job().defaultArguments();
            bucket.put(
                    URI.create(arguments.get(JobDefinition.RELEASE)).getPath().substring(1),
                    FIXTURES.resolve("release.json"));

            assertThat(deployment.plan(aws).differs()).isFalse();
            deployment.glueBlock = "{workers: 9}";
            deployment.deploy();
            deployment.rollBack("1");
            assertThat(aws.glue().getJob(get -> get.jobName("v1-orders")).job().numberOfWorkers())
                    .isEqualTo(3);
        }
    }

    @Test
    void readsTheManagedJobArgument() throws IOException {
        String argument = Files.readString(FIXTURES.resolve("managed-argument.txt"));

        ManagedKeys keys = ManagedKeys.of("orders", Map.of(ManagedKeys.ARGUMENT, argument));

        assertThat(keys.arguments()).containsExactlyInAnyOrder("--data", "--day");
        assertThat(keys.tags()).contains("team");
        assertThat(keys.asArgument()).isEqualTo(argument);
    }

    @Test
    void readsASchemaFile() {
        assertThat(new SchemaFile(FIXTURES, Node.Scalar.of("schema.json")).read())
                .isEqualTo(new TableSchema(
                        List.of(new TableColumn("id", "bigint"), new TableColumn("tags", "array<struct<k:string>>")),
                        List.of(new TableColumn("day", "date"))));
    }
}
