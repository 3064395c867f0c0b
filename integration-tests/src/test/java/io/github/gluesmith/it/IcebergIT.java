package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.AwsStandIn;
import io.github.gluesmith.it.aws.Clients;
import io.github.gluesmith.it.aws.SparkOnS3;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestBucket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.aws.glue.GlueCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The nightly example from its build to its second night, through Iceberg's own clients for Glue and S3. */
class IcebergIT {

    private static final String BUNDLE = "target/nightly-orders-1.0.0-SNAPSHOT-glue.jar";
    private static final String HEADER = "order_id,customer,status,total,ordered_on,updated_at\n";

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @Test
    void theExampleIsBuiltDeployedKilledAndRunAgain() throws Exception {
        AwsStandIn aws = account.standIn();
        TestBucket bucket = account.bucket();
        account.glue().createDatabase(create -> create.databaseInput(database -> database.name("sales")));
        Path example = Maven.CHECKOUT.resolve("examples/nightly-orders");
        TestProject project = account.project("nightly-orders", "")
                .copy(example.resolve("src"), "src")
                .write("pom.xml", Files.readString(example.resolve("pom.xml")));

        String output = project.mvn(
                        "package",
                        "glue:run",
                        "glue:deploy",
                        "-Dglue.endpoint=" + account.endpoint(),
                        "-Dglue.region=" + Clients.REGION,
                        "-Dglue.bucket=" + bucket.name(),
                        "-Dglue.role=" + TestAccount.ROLE,
                        "-Dglue.namePrefix=" + account.namePrefix())
                .succeeded();

        assertThat(output).contains("3 cases", "nightly_orders.rejected: 2 rows");
        assertThat(project.path("target/glue/run/nightly_orders/orders/metadata"))
                .isDirectoryContaining("glob:**.json");
        assertThat(account.job("nightly_orders").defaultArguments()).containsEntry("--datalake-formats", "iceberg");
        try (ZipFile bundle = new ZipFile(project.path(BUNDLE).toFile())) {
            assertThat(bundle.stream().map(ZipEntry::getName))
                    .contains("io/github/gluesmith/extension/iceberg/IcebergFormat.class")
                    .noneMatch(name -> name.contains("apache/iceberg") || name.contains("awssdk"));
        }

        String[] arguments = {"--data", "s3a://" + bucket.name(), "--gluesmith-state", bucket.uri() + "/state"};
        bucket.put(
                "raw/order_changes/1.csv",
                HEADER + "A,x,placed,1,2027-01-01,2027-01-01\nB,x,placed,1,2027-01-01,2027-01-01\nC,x,placed,bad,,\n");
        Process first = spark().submitting(project.path(BUNDLE), arguments).start();
        // The first update writes the run's branch. The catalog takes the second, which publishes it, and the run is
        // killed before the response.
        AtomicInteger updateCount = new AtomicInteger();
        aws.beforeEachCall(call -> {
            if (call.action().equals("glue:UpdateTable") && updateCount.incrementAndGet() == 2) {
                first.destroyForcibly();
            }
        });
        assertThat(first.waitFor()).isEqualTo(137);
        aws.takeCalls();

        bucket.put(
                "raw/order_changes/2.csv",
                HEADER + "A,x,cancelled,1,2027-01-01,2027-01-02\nB,x,shipped,1,2027-01-01,2027-01-02\n");
        spark().submit(project.path(BUNDLE), arguments).succeeded();

        assertThat(aws.takeCalls()).containsOnly("glue:GetTable", "glue:UpdateTable");
        assertThat(bucket.lines("rejected/")).singleElement().asString().contains("1.csv");
        try (GlueCatalog catalog = new GlueCatalog()) {
            catalog.initialize(
                    "test",
                    Map.of(
                            "glue.endpoint", account.endpoint().toString(),
                            "s3.endpoint", account.s3Endpoint().toString(),
                            "client.region", Clients.REGION));
            Table orders = catalog.loadTable(TableIdentifier.of("sales", "orders"));
            assertThat(IcebergGenerics.read(orders).build())
                    .extracting(row -> row.getField("order_id") + " " + row.getField("status"))
                    .containsExactly("B shipped");
            assertThat(orders.history()).hasSize(2);
            assertThat(orders.location()).isEqualTo(bucket.uri() + "/warehouse/orders");
        }
    }

    private SparkOnS3 spark() {
        return account.spark().withTestClasses(Map.of("jars", SparkOnS3.ICEBERG.toString()), Map.of());
    }
}
