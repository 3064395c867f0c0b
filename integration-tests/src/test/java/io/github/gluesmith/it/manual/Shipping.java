package io.github.gluesmith.it.manual;

import static io.github.gluesmith.it.manual.ReadersProject.ZIPS;
import static io.github.gluesmith.it.manual.ReadersProject.yamlOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.gluesmith.it.TestProject;
import io.github.gluesmith.it.aws.Clients;
import io.github.gluesmith.it.aws.SparkOnS3;
import io.github.gluesmith.it.aws.TestAccount;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.Job;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The manual's commands for AWS, as the life of one project against the stand-in. */
final class Shipping {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Manual manual;
    private final TestAccount account;
    private final ReadersProject project;
    private final TestProject files;
    private final GlueClient glue;
    private final S3Client s3;

    Shipping(Manual manual, TestAccount account) throws IOException {
        this.manual = manual;
        this.account = account;
        project = ReadersProject.shop("manual-shipping", manual, account, "", "");
        files = project.files()
                .write(
                        "src/main/glue/orders.yaml",
                        yamlOf(manual, "docs/incremental.md").getFirst().text())
                .write(
                        "src/main/glue/nightly.yaml",
                        yamlOf(manual, "docs/job-settings.md").getFirst().text());
        glue = account.glue();
        s3 = Clients.s3(account.s3Endpoint());
        for (String bucket :
                List.of("my-artifacts", "example-bucket", "my-lake", "acme-code", "acme-lake", "acme-dev")) {
            s3.createBucket(create -> create.bucket(bucket));
        }
    }

    void check() throws Exception {
        deploysAndStartsAsTheReadmeSays();
        deploysAndUploads();
        runsAndResetsAnIncrementalJob();
        plansAndPromotes();
        rollsBackAndDestroys();
        runsWithoutGlue();
    }

    private void deploysAndStartsAsTheReadmeSays() throws Exception {
        putSample("zips.json", "example-bucket", "raw/zips/1.json");

        project.mvn("mvn glue:deploy glue:start ...");

        assertHasParquet("example-bucket", "out/towns/");
    }

    private void deploysAndUploads() throws Exception {
        project.mvn("mvn glue:deploy -D...");
        assertThat(job("zips").defaultArguments()).containsEntry("--data", "s3://my-lake");
        assertThat(job("nightly").workerTypeAsString()).isEqualTo("G.2X");

        project.mvn("mvn -Pdev glue:upload");
        JsonNode written = JSON.readTree(Quotes.steady(files.read("target/glue/jobs.json")));
        assertThat(written.at("/jobs/nightly/schedule"))
                .hasToString("{\"cron\":\"cron(0 3 * * ? *)\",\"enabled\":false}");
        ((ObjectNode) written.path("jobs")).retain("zips");
        assertThat(JSON.readTree(Quotes.steady(
                                manual.take("{...\"script_location\"...").text()))
                        .equals(written))
                .as("the page has %s", written.toPrettyString())
                .isTrue();

        project.mvn("mvn -Pprod glue:deploy");
    }

    private void runsAndResetsAnIncrementalJob() throws Exception {
        putSample("orders.csv", "acme-lake", "raw/orders/1.csv");
        putSample("orders.csv", "acme-lake", "raw/orders/2.csv");

        project.assertShown("[INFO] Started run ...", project.mvn("mvn -Pprod glue:start ..."));

        String output = project.mvn("mvn -Pprod glue:follow ...", "mvn -Pprod glue:state -Dglue.job=orders");
        assertThat(output).contains("ended as SUCCEEDED");
        project.assertShown("[INFO] State in ...", output);
        assertThat(project.mvn("mvn -Pprod glue:state ... -Dglue.reset ..."))
                .contains("The next run reads the files changed since 2027-01-01");
    }

    private void plansAndPromotes() throws Exception {
        project.edit(ZIPS, "flag_col", "repeated");
        project.edit(ZIPS, "sinks:", "glue: {workers: 4}\nsinks:");
        changeInTheConsole(job("prod-zips"));
        project.assertShown("[INFO] Upload ...", project.mvn("mvn -Pprod glue:plan"));

        project.mvn("mvn verify");
        project.mvn("mvn -Pprod glue:plan -Dglue.bundle=...");
        assertThat(project.mvn("mvn -Pprod glue:deploy -Dglue.bundle=...")).contains("This is the plan in");
        assertThat(job("prod-zips").numberOfWorkers()).isEqualTo(4);
    }

    private void rollsBackAndDestroys() throws Exception {
        project.assertShown("[INFO] Releases of ...", project.mvn("mvn -Pprod glue:rollback -Dglue.job=zips"));
        assertThat(job("prod-zips").numberOfWorkers()).isEqualTo(2);
        project.mvn("mvn -Pprod glue:rollback ... -Dglue.release=2");
        assertThat(job("prod-zips").numberOfWorkers()).isEqualTo(4);

        project.mvn("mvn -Pprod glue:destroy ...");
        assertThat(glue.listJobsPaginator(list -> {}).jobNames())
                .contains("zips", "prod-orders")
                .doesNotContain("prod-zips");
    }

    private void runsWithoutGlue() throws Exception {
        putSample("zips.json", "my-lake", "raw/zips/1.json");
        List<String> words = manual.take("spark-submit ...").arguments();

        new SparkOnS3(account.s3Endpoint())
                .submit(files.path(words.getFirst()), words.stream().skip(1).toArray(String[]::new))
                .succeeded();

        assertHasParquet("my-lake", "out/towns/");
    }

    private void changeInTheConsole(Job job) {
        glue.updateJob(update -> update.jobName(job.name())
                .jobUpdate(edit -> edit.role(job.role())
                        .command(job.command())
                        .defaultArguments(job.defaultArguments())
                        .glueVersion(job.glueVersion())
                        .workerType(job.workerType())
                        .numberOfWorkers(job.numberOfWorkers())
                        .timeout(60)));
        glue.tagResource(tag -> tag.resourceArn("arn:aws:glue:" + account.region() + ":123456789012:job/" + job.name())
                .tagsToAdd(Map.of("cost-centre", "maps")));
    }

    private Job job(String name) {
        return glue.getJob(get -> get.jobName(name)).job();
    }

    private void putSample(String sample, String bucket, String key) {
        s3.putObject(put -> put.bucket(bucket).key(key), files.path("src/test/glue/samples/" + sample));
    }

    private void assertHasParquet(String bucket, String folder) {
        assertThat(s3.listObjectsV2(list -> list.bucket(bucket).prefix(folder)).contents())
                .map(S3Object::key)
                .anyMatch(key -> key.matches(folder + "[^/]+\\.parquet"));
    }
}
