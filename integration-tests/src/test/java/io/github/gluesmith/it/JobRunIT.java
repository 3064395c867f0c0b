package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.gluesmith.it.aws.AwsStandIn;
import io.github.gluesmith.it.aws.Refusal;
import io.github.gluesmith.it.aws.StandInRuns.Run;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.runs.RunObserver;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starting and following a run, with the test in the place of Glue's worker: it acts while the follower pauses. */
class JobRunIT implements RunObserver {

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private final List<String> shown = new ArrayList<>();
    private final Queue<Consumer<Run>> steps = new ArrayDeque<>();
    private String leftBehind;
    private AwsStandIn aws;
    private Deployment deployment;

    @BeforeEach
    void deploy() throws IOException {
        aws = account.standIn();
        aws.runs().workWith(run -> {});
        deployment = new Deployment(account);
        deployment.parameters.put("data", "deployed");
        deployment.deploy();
    }

    @Override
    public void underWay(Optional<String> runId) {
        leftBehind = runId.orElse("perhaps one");
    }

    @Override
    public void nothingUnderWay() {
        leftBehind = null;
    }

    @Override
    public void info(String line) {
        shown.add(line);
    }

    @Override
    public void warn(String line) {
        shown.add("WARNING " + line);
    }

    @Override
    public void pause() {
        if (!steps.isEmpty()) {
            steps.remove().accept(aws.runs().all().getFirst());
        }
    }

    @Test
    void showsEachLineOnceAsItArrives() {
        steps.add(run -> run.output("one"));
        steps.add(run -> {
            assertThat(shown).contains("out | one");
            run.error("27/01/02 12:00:00 INFO Executor: routine");
            run.error("27/01/02 12:00:01 WARN Executor: odd\u001b[2J");
            run.succeed();
        });
        steps.add(run -> run.output("late"));

        deployment.start(this);

        assertThat(shown)
                .filteredOn(line -> line.contains(" | "))
                .containsExactly("out | one", "err | 27/01/02 12:00:01 WARN Executor: odd [2J", "out | late");
        assertThat(shown).anyMatch(line -> line.contains("ended as SUCCEEDED"));
        assertThat(leftBehind).isNull();
    }

    @Test
    void hidesTheWholeOfARoutineRecordButNotACrashAfterIt() {
        aws.runs().workWith(run -> {
            run.error("2027-01-02 12:00:00,123 INFO [main] Writer: schema {\n  name: city\n}");
            run.error("Exception in thread \"main\" Boom");
            run.error("\tat Job.main");
            run.succeed();
        });

        deployment.start(this);

        assertThat(shown)
                .filteredOn(line -> line.startsWith("err"))
                .containsExactly("err | Exception in thread \"main\" Boom", "err | \tat Job.main");
    }

    @Test
    void showsAFailureOnTheLastPageOfTheLog() {
        aws.runs().workWith(run -> {
            IntStream.range(0, 350).forEach(line -> run.error("line " + line));
            run.end("FAILED", "Out of disk");
        });

        assertThatThrownBy(() -> deployment.start(this)).hasMessageContainingAll("ended as FAILED", "Out of disk");
        assertThat(shown)
                .filteredOn(line -> line.startsWith("err"))
                .hasSize(350)
                .endsWith("err | line 349");
    }

    @ParameterizedTest
    @ValueSource(strings = {"STOPPED", "TIMEOUT", "ERROR", "EXPIRED"})
    void everyOtherEndIsAFailure(String state) {
        steps.add(run -> run.end(state, null));

        assertThatThrownBy(() -> deployment.start(this)).hasMessageContaining("ended as " + state);
    }

    @Test
    void followsGluesOwnRetry() throws IOException {
        deployment.glueBlock = "{max_retries: 1}";
        deployment.deploy();
        aws.runs().workWith(run -> {
            run.spend(Duration.ofMinutes(1));
            if (run.id.endsWith("_attempt_1")) {
                run.succeed();
            } else {
                run.end("FAILED", "Lost a worker");
            }
        });

        deployment.start(this);

        assertThat(shown).anyMatch(line -> line.endsWith("Lost a worker. Glue tries again."));
        assertThat(String.join("\n", shown)).containsSubsequence("_attempt_1 ended as SUCCEEDED", "in 2 attempts");
    }

    @Test
    void aValueGivenToStartHoldsForThatRunOnly() {
        aws.runs().workWith(Run::succeed);
        deployment.parameters.putAll(Map.of("data", "once", "run_date", "2026-12-24"));

        deployment.start(this);

        assertThat(aws.runs().all().getFirst().arguments())
                .containsEntry("--data", "once")
                .containsEntry("--run_date", "2026-12-24");
        assertThat(shown)
                .contains(
                        "This run has --data 'once' in place of the deployed 'deployed'.",
                        "This run has --run_date '2026-12-24'.");
        assertThat(account.job("orders").defaultArguments()).containsEntry("--data", "deployed");
    }

    @Test
    void checksParametersJobAndOwnerBeforePayingForARun() {
        deployment.parameters.put("day", "Monday");
        assertThatThrownBy(() -> deployment.start(this)).hasMessageContaining("Invalid value 'Monday'");

        deployment.parameters.clear();
        deployment.declaredParameters = "{data: {}, region: {}}";
        assertThatThrownBy(() -> deployment.start(this))
                .hasMessageContaining("-Dglue.param.region")
                .hasMessageNotContaining("'data'");

        deployment.parameters.put("region", "north");
        assertThatThrownBy(() -> deployment.start(this)).hasMessageContaining("has no parameter --region");
        deployment.parameters.clear();

        deployment.owner = new Owner("com.example", "warehouse");
        assertThatThrownBy(() -> deployment.start(this)).hasMessageContaining("belongs to the project");

        deployment.file = "returns.yaml";
        assertThatThrownBy(() -> deployment.start(this)).hasMessageContainingAll("no Glue job", "glue:deploy");

        assertThat(aws.runs().all()).isEmpty();
    }

    @Test
    void waitsForARunThatIsJustEndingAndForItsSlot() {
        startAnother();
        steps.add(Run::succeed);
        steps.add(run -> assertThat(aws.runs().all()).hasSize(1));
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(aws.runs().all()).hasSize(2);
    }

    @Test
    void aJobThatQueuesItsRunsQueuesOurs() throws IOException {
        deployment.glueBlock = "{queuing: true}";
        deployment.deploy();
        startAnother();
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(shown).contains("The run is WAITING.");
    }

    @Test
    void readsOnAfterADayOfSilenceAndInASecurityConfigurationsGroups() throws IOException {
        deployment.glueBlock = "{security_configuration: sealed}";
        deployment.deploy();
        steps.add(run -> run.output("Monday"));
        steps.add(run -> aws.expireLogTokens());
        steps.add(run -> run.output("Tuesday"));
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(shown)
                .filteredOn(line -> line.matches("out.*|WARNING.*"))
                .containsExactly("out | Monday", "out | Tuesday");
    }

    @Test
    void looksAtTheRunEvenIfItsLogGrowsFasterThanItIsRead() {
        aws.runs().workWith(run -> run.output("first"));
        AtomicInteger pages = new AtomicInteger();
        aws.beforeEachCall(call -> {
            if (call.action().equals("logs:GetLogEvents") && !steps.isEmpty() && pages.incrementAndGet() < 500) {
                aws.runs().all().getFirst().output("more");
            }
        });
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(pages).hasValueBetween(2, 100);
    }

    @Test
    void theLogOfARunThatEndedLongAgoIsNotWaitedFor() {
        aws.runs().workWith(run -> run.output("done"));
        startAnother();
        aws.runs().all().getFirst().succeedLongAgo();
        steps.add(run -> shown.add("paused"));

        follow(null);

        assertThat(shown).contains("out | done").doesNotContain("paused");
    }

    @Test
    void namesTheRunThatIsInTheWay() {
        String other = startAnother();

        assertThatThrownBy(() -> deployment.start(this)).hasMessageContaining("busy with " + other + " (RUNNING)");
    }

    @Test
    void aLostReplyNeverStartsASecondRun() {
        aws.runs().workWith(Run::succeed);
        aws.loseReplyTo("glue:StartJobRun");

        deployment.start(this);

        assertThat(aws.runs().all()).hasSize(1);
        assertThat(shown).anyMatch(line -> line.contains(aws.runs().all().getFirst().id + " ended as SUCCEEDED"));
    }

    @ParameterizedTest
    @CsvSource({"500, InternalServiceException", "400, OperationTimeoutException"})
    void anUnconfirmedStartIsNotRepeatedAndTakesNoOtherRunForItsOwn(int status, String code) {
        startAnother();
        aws.takeCalls();
        aws.refuse("glue:StartJobRun", new Refusal(status, code, "Oops"));

        assertThatThrownBy(() -> deployment.start(this)).hasMessageContaining("A run may be under way");
        assertThat(aws.takeWrites()).containsExactly("glue:StartJobRun");
        assertThat(leftBehind).isEqualTo("perhaps one");
    }

    @Test
    void showsEachStateOnceThenDurationAndCost() {
        aws.runs().workWith(run -> run.enter("WAITING", "Queued"));
        steps.add(run -> run.enter("RUNNING", null));
        steps.add(run -> run.spend(Duration.ofMinutes(90)));
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(shown)
                .filteredOn(line -> line.startsWith("The run is"))
                .containsExactly("The run is WAITING: Queued.", "The run is RUNNING.");
        assertThat(String.join("\n", shown)).containsSubsequence("after 1 h 30 min.", "Estimated cost: USD 1.32,");
    }

    @Test
    void aFailureNamesTheInnermostCauseAndItsRemedy() {
        aws.runs().workWith(run -> {
            run.output("Exception in thread \"main\" SparkException: Job aborted");
            run.output("Caused by: java.lang.OutOfMemoryError: Java heap space");
            run.end("FAILED", "Job aborted");
        });

        assertThatThrownBy(() -> deployment.start(this))
                .hasMessageContainingAll(
                        "Job aborted.", "its log: java.lang.OutOfMemoryError", "'worker_type'", "/aws-glue/jobs/error");
        assertThat(leftBehind).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "glue:GetJobRun, 400, OperationTimeoutException",
        "logs:DescribeLogStreams, 503, ServiceUnavailableException"
    })
    void outlastsABreakInAService(String action, int status, String code) {
        aws.refuse(action, new Refusal(status, code, "Oops"));
        steps.add(run -> run.output("still here"));
        steps.add(run -> aws.allow(action));
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(shown)
                .contains("out | still here")
                .filteredOn(line -> line.startsWith("WARNING"))
                .hasSize(1);
    }

    @Test
    void aRunThatIsLostSightOfIsLeftToBeTakenUpAgain() {
        steps.add(run -> aws.deny("glue:GetJobRun"));

        assertThatThrownBy(() -> deployment.start(this)).hasMessageContainingAll("Lost sight", "Allow glue:GetJobRun");
        assertThat(leftBehind).isEqualTo(aws.runs().all().getFirst().id);
    }

    @Test
    void refusesASecretWithoutShowingIt() {
        deployment.parameters.put("data", "postgres://app:hunter2@db/shop");

        assertThatThrownBy(() -> deployment.start(this))
                .hasMessageContaining("with a password")
                .hasMessageNotContaining("hunter2");
        assertThat(aws.runs().all()).isEmpty();
    }

    @Test
    void followsTheLatestRunOrANamedOneInTheLogGroupsThatItChose() {
        assertThatThrownBy(() -> follow(null)).hasMessageContaining("has no runs");
        aws.runs().workWith(run -> {
            run.output("from " + run.id);
            run.succeedLongAgo();
        });
        String first = startAnother();
        Map<String, String> ownLogs = Map.of("--custom-logGroup-prefix", "/shop", "--custom-logStream-prefix", "a");
        String latest = account.glue()
                .startJobRun(
                        start -> start.jobName(account.namePrefix() + "orders").arguments(ownLogs))
                .jobRunId();

        follow(null);
        follow(first);

        assertThat(shown)
                .filteredOn(line -> line.startsWith("out"))
                .containsExactly("out | from " + latest, "out | from " + first);
        assertThatThrownBy(() -> follow("jr_typo")).hasMessageContainingAll("no run 'jr_typo'", latest);
    }

    @Test
    void stopsOnlyTheRunThatIsMeant() throws IOException {
        deployment.glueBlock = "{max_concurrent_runs: 3}";
        deployment.deploy();
        List<String> ids = List.of(startAnother(), startAnother(), startAnother());

        assertThatThrownBy(() -> stop(null)).hasMessageContainingAll(ids.getFirst(), ids.get(2), "-Dglue.runId");
        stop(ids.get(1));
        stop(ids.get(1));
        stop(ids.get(2));
        stop(null);

        assertThat(aws.takeCalls()).filteredOn("glue:BatchStopJobRun"::equals).hasSize(3);
        assertThat(String.join("\n", shown))
                .containsSubsequence(
                        ids.get(1) + " ended as STOPPED",
                        "Nothing to stop",
                        ids.get(2) + " ended as STOPPED",
                        ids.getFirst() + " ended as STOPPED");
    }

    @Test
    void stoppingARunStopsGluesRetryOfIt() throws IOException {
        deployment.glueBlock = "{max_retries: 1}";
        deployment.deploy();
        String id = startAnother();
        aws.runs().all().getFirst().end("FAILED", "Lost a worker");

        stop(id);

        assertThat(shown).anyMatch(line -> line.contains(id + "_attempt_1 ended as STOPPED"));
    }

    @Test
    void aStopThatGlueDeclinesInASuccessfulReplyFails() {
        aws.runs().workWith(Run::refuseToStop);
        startAnother();

        assertThatThrownBy(() -> stop(null)).hasMessageContaining("cannot be stopped");
    }

    @Test
    void ctrlCNamesCommandsThatStopAndFollowTheRun() throws Exception {
        assumeFalse(Maven.OFFLINE, "Maven refuses goals that call AWS when it is offline");
        aws.runs().workWith(run -> run.output("working"));
        TestProject project = account.project("shop", "")
                .write("src/main/glue/orders.yaml", "sources: {a: {}}\nsinks: {b: {}}")
                .write("src/main/glue/returns.yaml", "sources: {a: {}}\nsinks: {b: {}}");
        // Only the command line knows the prefix, so the commands must repeat it.
        project.write("pom.xml", project.read("pom.xml").replace(account.namePrefix(), "other-"));

        String output = project.mvnInterruptedAt(
                        "out | working", "glue:start", "-Dglue.job=orders", "-Dglue.namePrefix=" + account.namePrefix())
                .failed();

        assertThat(project.mvn(command(output, "stop")).succeeded()).contains("ended as STOPPED");
        assertThat(project.mvn(command(output, "follow")).failed())
                .containsSubsequence("out | working", "ended as STOPPED")
                .doesNotContain("goes on in Glue");
    }

    private static String[] command(String output, String goal) {
        Matcher command = Pattern.compile("it: +mvn (.*glue:" + goal + " .*)").matcher(output);
        assertThat(command.find()).as(output).isTrue();
        return command.group(1).split(" ", -1);
    }

    private void follow(String id) {
        deployment.onGlue(this, job -> job.follow(Optional.ofNullable(id)));
    }

    private void stop(String id) {
        deployment.onGlue(this, job -> job.stop(Optional.ofNullable(id)));
    }

    @Test
    void followsTheRunEvenWithoutPermissionToReadItsLogs() {
        aws.deny("logs:DescribeLogStreams");
        steps.add(Run::succeed);

        deployment.start(this);

        assertThat(shown)
                .filteredOn(line -> line.startsWith("WARNING"))
                .singleElement()
                .asString()
                .contains("Allow logs:DescribeLogStreams");
        assertThat(shown).anyMatch(line -> line.contains("SUCCEEDED"));
    }

    private String startAnother() {
        return account.glue()
                .startJobRun(start -> start.jobName(account.namePrefix() + "orders"))
                .jobRunId();
    }
}
