package io.github.gluesmith.it.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.plugin.aws.Aws;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.glue.model.Action;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.Trigger;
import software.amazon.awssdk.services.s3.model.Bucket;

/** The clean-up removes all that a test has made, and nothing else. */
class LeftoversIT {
    private static final String NEVER = "cron(0 3 * * ? " + TestAccount.FAR_YEAR + ")";

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private final TestId ours = TestId.random();
    private Aws aws;

    @BeforeEach
    void connect() {
        aws = account.connect();
    }

    @AfterEach
    void close() {
        aws.close();
    }

    @Test
    void leavesNothingOfOneTestAndAllOfAnother() {
        TestId another = TestId.random();
        List.of(ours, another).forEach(this::createOneOfEach);

        Leftovers.of(ours, aws).remove();

        assertThat(everything()).noneMatch(name -> name.contains(ours.digits()));
        assertThat(everything())
                .filteredOn(name -> name.contains(another.digits()))
                .hasSize(4);
        assertThat(Leftovers.ofAllTests(aws).list())
                .contains(
                        "trigger " + another.namePrefix() + "nightly",
                        "job " + another.namePrefix() + "orders",
                        "database " + another.database(),
                        "bucket " + another.bucket());
        Leftovers.of(another, aws).remove();
    }

    @Test
    void aNameThatOnlyLooksLikeATestsIsNotOne() {
        account.standIn();
        createOneOfEach(new TestId("0123456789abcdef0123"));

        assertThat(Leftovers.ofAllTests(aws).list()).noneMatch(name -> name.contains("0123456789abcdef0123"));
        assertThat(Stream.of("my-" + ours.bucket(), ours.bucket() + "0", "gluesmith-it"))
                .allMatch(name -> TestId.makerOf(name).isEmpty());
    }

    @Test
    void stopsARunAndRemovesItsLog() {
        account.standIn().runs().workWith(run -> run.output("working"));
        createOneOfEach(ours);
        aws.glue().startJobRun(start -> start.jobName(ours.namePrefix() + "orders"));

        Leftovers.of(ours, aws).remove();

        assertThat(account.standIn().takeWrites()).containsSubsequence("glue:BatchStopJobRun", "glue:DeleteJob");
        assertThat(aws.logs()
                        .describeLogStreams(list -> list.logGroupName("/aws-glue/jobs/output"))
                        .logStreams())
                .isEmpty();
    }

    @Test
    void whatIsRefusedIsNamedAndKeepsNothingElse() {
        account.standIn().deny("glue:DeleteJob");
        createOneOfEach(ours);

        assertThatThrownBy(Leftovers.of(ours, aws)::remove)
                .hasMessageContainingAll("orders", "glue:DeleteJob", "--clean");
        assertThat(Leftovers.of(ours, aws).list()).noneMatch(name -> name.matches("(bucket|database) .*"));
    }

    @Test
    void aRealAccountNeedsItsIdRegionAndRole() {
        Properties properties = new Properties();
        assertThat(OutsideAws.namedBy(properties)).isEmpty();
        properties.putAll(Map.of("glue.it.region", "eu-west-1", "glue.it.role", "etl"));
        assertThatThrownBy(() -> OutsideAws.namedBy(properties)).hasMessageContaining("glue.it.account");

        properties.put("glue.it.account", "111122223333");

        assertThat(OutsideAws.namedBy(properties).orElseThrow().settings().accountId())
                .contains("111122223333");
    }

    private void createOneOfEach(TestId id) {
        String job = id.namePrefix() + "orders";
        new TestBucket(aws.s3(), id.bucket()).put("out/day=1/a.csv", "a");
        aws.glue()
                .createJob(create -> create.name(job)
                        .role(account.role())
                        .command(command -> command.name("glueetl").scriptLocation("s3://" + id.bucket() + "/script")));
        aws.glue()
                .createTrigger(create -> create.name(id.namePrefix() + "nightly")
                        .type("SCHEDULED")
                        .schedule(NEVER)
                        .startOnCreation(true)
                        .actions(Action.builder().jobName(job).build()));
        new TestDatabase(aws.glue(), id.database()).crawl("raw", "s3://" + id.bucket(), List.of("id int"), List.of());
    }

    private List<String> everything() {
        return Stream.of(
                        aws.s3().listBuckets().buckets().stream().map(Bucket::name),
                        aws.glue().listJobsPaginator(list -> {}).jobNames().stream(),
                        aws.glue().getTriggersPaginator(get -> {}).stream()
                                .flatMap(page -> page.triggers().stream())
                                .map(Trigger::name),
                        aws.glue().getDatabasesPaginator(get -> {}).stream()
                                .flatMap(page -> page.databaseList().stream())
                                .map(Database::name))
                .flatMap(names -> names)
                .toList();
    }
}
