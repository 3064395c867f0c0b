package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.it.aws.AwsStandIn;
import io.github.gluesmith.it.aws.Call;
import io.github.gluesmith.it.aws.Refusal;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.plan.Plan;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.glue.model.CreateJobRequest;
import software.amazon.awssdk.services.glue.model.Job;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What a deploy writes, keeps and refuses, through the real SDK. */
@Tag(TestAccount.ALSO_REAL)
class ReleaseIT {

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private Deployment deployment;

    @BeforeEach
    void setUp() {
        deployment = new Deployment(account);
    }

    @Test
    void createsAScalaJobThatPointsAtFilesNamedByTheirContent() throws IOException {
        deployment.bucket = account.bucket().uri() + "/code/";
        deployment.glueBlock = "{version: 5.0, worker_type: G.2X, workers: 4, timeout_minutes: 30, tags: {team: data}}";
        deployment.parameters.putAll(Map.of("data", "s3://lake/a b", "of_another_job", "x"));

        deployment.deploy();

        Job job = account.job("orders");
        assertThat(job)
                .extracting(Job::glueVersion, Job::workerTypeAsString, Job::numberOfWorkers, Job::timeout)
                .containsExactly("5.0", "G.2X", 4, 30);
        String jar = "code/gluesmith/com.example/shop/"
                + "a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e/bundle.jar";
        assertThat(job.defaultArguments())
                .containsEntry("--job-language", "scala")
                .containsEntry("--extra-jars", account.bucket().uri() + "/" + jar)
                .containsEntry("--data", "s3://lake/a b")
                .doesNotContainKeys("--day", "--of_another_job");
        assertThat(account.content(job.command().scriptLocation())).contains("object GlueApp");
        assertThat(account.codeOf("orders")).isEqualTo("first");
        assertThat(account.tagsOf("orders"))
                .isEqualTo(Map.of(
                        "team",
                        "data",
                        "gluesmith:project",
                        "com.example:shop",
                        "gluesmith:job",
                        "orders",
                        "gluesmith:prefix",
                        account.namePrefix()));
    }

    @Test
    void theServersDefaultsAreNoDifference() throws IOException {
        deployment.glueBlock = "{tags: {team: data}}";
        deployment.deploy();
        List<S3Object> objects = account.bucket().objects("");

        assertThat(deployment.deploy()).singleElement().asString().startsWith("No change to job");
        assertThat(account.bucket().objects("")).isEqualTo(objects);
    }

    @Test
    void setsEverySettingAndResetsThoseThatTheProjectDrops() throws IOException {
        account.assumeMadeUp("names connections and a security configuration");
        deployment.glueBlock = """
                {auto_scaling: true, execution_class: flex, connections: [vpc, db], security_configuration: sealed,
                 max_retries: 2, max_concurrent_runs: 3, arguments: {enable-metrics: true},
                 spark_conf: {spark.b: 2, spark.a: 1}}""";
        deployment.deploy();

        Job job = account.job("orders");
        assertThat(job)
                .extracting(Job::executionClassAsString, Job::securityConfiguration, Job::maxRetries)
                .containsExactly("FLEX", "sealed", 2);
        assertThat(job.executionProperty().maxConcurrentRuns()).isEqualTo(3);
        assertThat(job.connections().connections()).containsExactly("vpc", "db");
        assertThat(job.defaultArguments())
                .containsAllEntriesOf(Map.of(
                        "--enable-auto-scaling",
                        "true",
                        "--enable-metrics",
                        "true",
                        "--conf",
                        "spark.a=1 --conf spark.b=2 --conf spark.hadoop.fs.s3a.endpoint.region=" + account.region()));
        assertThat(deployment.deploy()).singleElement().asString().startsWith("No change");

        account.assumeHas("UpdateJob");
        deployment.glueBlock = "{queuing: true}";
        deployment.deploy();

        assertThat(account.job("orders"))
                .extracting(
                        Job::executionClassAsString,
                        Job::securityConfiguration,
                        Job::connections,
                        Job::jobRunQueuingEnabled)
                .containsExactly("STANDARD", null, null, true);
        assertThat(account.job("orders").defaultArguments())
                .doesNotContainKeys("--enable-auto-scaling", "--enable-metrics", "--conf");
    }

    @Test
    void manyJobsShareOneUploadOutlastThrottlingAndThenWriteNothing() throws IOException {
        AwsStandIn aws = account.standIn();
        deployment.moreFiles =
                IntStream.range(1, 30).mapToObj(i -> "job" + i + ".yaml").toList();
        Set<Call> seen = ConcurrentHashMap.newKeySet();
        List<Call> calls = new CopyOnWriteArrayList<>();
        aws.beforeEachCall(call -> {
            if (call.action().startsWith("glue:") && seen.add(call)) {
                throw new Refusal(400, "ThrottlingException", "Rate exceeded");
            }
            calls.add(call);
        });
        deployment.glueBlock = "{schedule: 'cron(0 3 * * ? *)'}";
        deployment.deploy();

        assertThat(calls)
                .filteredOn(call ->
                        call.action().equals("s3:PutObject") && call.resource().endsWith(".jar"))
                .hasSize(1);
        aws.takeCalls();
        assertThat(deployment.deploy()).hasSize(30).allMatch(line -> line.startsWith("No change"));
        assertThat(aws.takeWrites()).isEmpty();
    }

    @Test
    void outlastsGluesTimeoutsAndAnUploadThatRaces() throws IOException {
        account.standIn().refuseOnce("OperationTimeoutException", "glue:GetJob", "glue:CreateJob");
        AtomicBoolean isFirst = new AtomicBoolean(true);
        account.standIn().beforeEachCall(call -> {
            if (call.action().equals("s3:PutObject") && isFirst.getAndSet(false)) {
                throw new Refusal(409, "ConditionalRequestConflict", "A conflicting operation occurred");
            }
        });

        deployment.deploy();

        assertThat(account.codeOf("orders")).isEqualTo("first");
    }

    @Test
    void newCodeGoesBesideTheOld() throws IOException {
        account.assumeHas("UpdateJob");
        deployment.deploy();
        String earlier = account.job("orders").defaultArguments().get("--extra-jars");
        deployment.code = "second";

        deployment.deploy();

        assertThat(account.codeOf("orders")).isEqualTo("second");
        assertThat(account.content(earlier)).isEqualTo("first");
    }

    @Test
    void removesWhatTheProjectDroppedAndKeepsWhatOthersAdded() throws IOException {
        account.assumeHas("UpdateJob");
        deployment.glueBlock = "{tags: {team: data, old: x}}";
        deployment.parameters.putAll(Map.of("data", "there", "day", "2027-02-02"));
        deployment.deploy();
        account.glue()
                .tagResource(tag -> tag.resourceArn(account.arnOf("orders")).tagsToAdd(Map.of("cost-centre", "7")));
        deployment.glueBlock = "{workers: 3, tags: {team: maps}}";
        deployment.declaredParameters = "{data: {default: here}}";
        deployment.parameters.clear();

        assertThat(deployment.deploy())
                .contains("  workers: '2' -> '3'", "  --data: 'there' -> (none)", "  tag old: 'x' -> (none)");

        assertThat(account.job("orders").defaultArguments()).doesNotContainKeys("--data", "--day");
        assertThat(account.tagsOf("orders"))
                .containsEntry("team", "maps")
                .containsEntry("cost-centre", "7")
                .doesNotContainKey("old");
    }

    @Test
    void theDateOfOneRunIsNotStoredForAll() throws IOException {
        deployment.declaredParameters = "{data: {}}";
        deployment.parameters.put("run_date", "2026-12-24");

        deployment.deploy();

        assertThat(account.job("orders").defaultArguments()).doesNotContainKey("--run_date");
        assertThat(deployment.release().warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("'data' of 'orders' has no value"),
                        warning -> assertThat(warning).contains("--run_date is not stored"));
    }

    @Test
    void leavesAJobOfSomebodyElseAlone() {
        createForeignJob(job -> {});

        assertThatThrownBy(deployment::deploy).hasMessageContainingAll("not created by Gluesmith", "-Dglue.adopt");
        assertThat(account.job("orders").command().scriptLocation())
                .isEqualTo(account.bucket().uri() + "/theirs.py");
        assertThat(account.bucket().keys("")).isEmpty();
    }

    @Test
    void leavesAJobOfAnotherProjectOrFileAlone() throws IOException {
        deployment.deploy();
        deployment.code = "second";

        deployment.file = "returns.yaml";
        deployment.glueBlock = "{name: orders}";
        assertThatThrownBy(deployment::deploy).hasMessageContaining("deployed from this project's job 'orders'");
        deployment.owner = new Owner("com.example", "warehouse");
        assertThatThrownBy(deployment::deploy).hasMessageContaining("belongs to the project com.example:shop");
        assertThat(account.codeOf("orders")).isEqualTo("first");
    }

    @Test
    void anAdoptedJobKeepsTheSettingsThatWeDoNotManage() throws IOException {
        account.assumeMadeUp("names a connection and a security configuration");
        account.assumeHas("UpdateJob");
        createForeignJob(job -> job.connections(list -> list.connections("vpc"))
                .securityConfiguration("encrypted")
                .executionClass("FLEX")
                .nonOverridableArguments(Map.of("--enable-metrics", "true"))
                .defaultArguments(Map.of("--TempDir", "s3://theirs/tmp")));
        deployment.adopt = true;

        deployment.deploy();

        Job job = account.job("orders");
        assertThat(job.connections().connections()).containsExactly("vpc");
        assertThat(job)
                .extracting(Job::securityConfiguration, Job::executionClassAsString)
                .containsExactly("encrypted", "FLEX");
        assertThat(job.nonOverridableArguments()).containsKey("--enable-metrics");
        assertThat(job.defaultArguments()).containsKey("--TempDir").containsEntry("--job-language", "scala");
        deployment.adopt = false;
        assertThat(deployment.deploy())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("No change"),
                        line -> assertThat(line)
                                .endsWith(": connections, execution_class, security_configuration, --TempDir"));
    }

    @Test
    void refusesAnArgumentThatGlueWouldIgnore() {
        createForeignJob(job -> job.nonOverridableArguments(Map.of("--job-language", "python")));
        deployment.adopt = true;

        assertThatThrownBy(deployment::deploy).hasMessageContaining("--job-language among its non-overridable");
    }

    @Test
    void aFileThatAnotherDeployUploadedMeanwhileIsNoFailure() throws IOException {
        try (Aws aws = account.connect()) {
            Plan plan = deployment.plan(aws);
            deployment.file = "returns.yaml";
            deployment.deploy();

            plan.apply();
        }

        assertThat(account.codeOf("orders")).isEqualTo("first");
    }

    private void createForeignJob(Consumer<CreateJobRequest.Builder> more) {
        account.glue()
                .createJob(job -> job.name(account.namePrefix() + "orders")
                        .role(account.role())
                        .command(command -> command.name("glueetl")
                                .scriptLocation(account.bucket().uri() + "/theirs.py"))
                        .applyMutation(more));
    }
}
