package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.AwsStandIn;
import io.github.gluesmith.it.aws.Call;
import io.github.gluesmith.it.aws.Refusal;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.aws.Pause;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.spec.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.Job;

/** Deploys that are cut off, that lose a reply, or that race, at every call that they make. */
class DeployFaultsIT {

    /** Each differs from the others in code, a setting, its tags and its schedule. */
    enum Version {
        A("{workers: 3, tags: {A: x}, schedule: 'cron(0 1 * * ? *)'}", "A 3 [A] cron(0 1 * * ? *) ACTIVATED"),
        B(
                "{workers: 4, tags: {B: x}, schedule: 'cron(0 2 * * ? *)', schedule_enabled: false}",
                "B 4 [B] cron(0 2 * * ? *) off"),
        C("{workers: 5, tags: {C: x}}", "C 5 [C] none");

        final String glueBlock;
        final String whole;

        Version(String glueBlock, String whole) {
            this.glueBlock = glueBlock;
            this.whole = whole;
        }
    }

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private AwsStandIn standIn;
    private Aws aws;
    private String job = "job";

    @BeforeEach
    void connect() {
        standIn = account.standIn();
        aws = account.connect();
    }

    @AfterEach
    void close() {
        aws.close();
    }

    @ParameterizedTest
    @CsvSource({",A", "A,B", "B,A", "A,C"})
    void aDeployThatIsCutOffLeavesTheJobRunnableAndARerunConverges(Version from, Version to) {
        for (int calls = 0; ; calls++) {
            startAt(from);
            AtomicInteger left = new AtomicInteger(calls);
            standIn.beforeEachCall(call -> {
                if (left.getAndDecrement() <= 0) {
                    throw new Refusal(400, "CutOff", "The build was killed");
                }
            });
            boolean finished = tryDeploy(to);
            standIn.beforeEachCall(call -> {});

            if (from != null) {
                assertThat(codeAndWorkers()).isIn(from.whole.substring(0, 3), to.whole.substring(0, 3));
            }
            assertThat(tryDeploy(to)).isTrue();
            assertThat(state()).as("after %d calls", calls).isEqualTo(to.whole);
            if (finished) {
                assertThat(calls).isGreaterThan(10);
                return;
            }
        }
    }

    @Test
    void aLostReplyToAnyWriteIsNoFailure() throws IOException {
        for (Version version : List.of(Version.A, Version.B, Version.A, Version.C)) {
            Set<Call> seen = ConcurrentHashMap.newKeySet();
            standIn.beforeEachCall(call -> {
                if (!call.action().matches(".*:(Get|List).*") && seen.add(call)) {
                    standIn.loseNextReplyTo(call.action());
                }
            });
            plan(version).apply();

            assertThat(state()).isEqualTo(version.whole);
        }
    }

    @ParameterizedTest
    @CsvSource({",A,B", "C,A,B", "A,B,C", "B,C,A"})
    void aDeployInTheMidstOfAnotherLeavesOneWholeRelease(Version from, Version outer, Version inner) {
        for (int calls = 0; ; calls++) {
            startAt(from);
            AtomicInteger left = new AtomicInteger(calls);
            AtomicBoolean innerSucceeded = new AtomicBoolean();
            standIn.beforeEachCall(call -> {
                if (left.getAndDecrement() == 0) {
                    innerSucceeded.set(tryDeploy(inner));
                }
            });
            boolean outerSucceeded = tryDeploy(outer);
            standIn.beforeEachCall(call -> {});
            if (left.get() >= 0) {
                assertThat(calls).isGreaterThan(10);
                return;
            }

            assertThat(innerSucceeded).isTrue();
            assertThat(state()).as("at call %d", calls).isIn(inner.whole, outerSucceeded ? outer.whole : inner.whole);
        }
    }

    @Test
    void deploysThatRaceLeaveOneWholeRelease() {
        Random random = new Random(5);
        for (int round = 0; round < 10; round++) {
            startAt(Version.C);
            standIn.beforeEachCall(call -> Pause.of(Duration.ofMillis(random.nextInt(15))));
            // The common pool may have a single thread, which the stand-in's HTTP client needs.
            CompletableFuture<Boolean> first =
                    CompletableFuture.supplyAsync(() -> tryDeploy(Version.A), Thread::startVirtualThread);
            Pause.of(Duration.ofMillis(25L * round));
            tryDeploy(Version.B);
            first.join();
            standIn.beforeEachCall(call -> {});

            assertThat(state()).isIn(Version.A.whole, Version.B.whole);
        }
    }

    /** Moves on to a new job, which has {@code version}, or with null doesn't exist. */
    private void startAt(Version version) {
        job = "job-" + UUID.randomUUID();
        if (version != null) {
            assertThat(tryDeploy(version)).isTrue();
        }
    }

    private boolean tryDeploy(Version version) {
        try {
            plan(version).apply();
            return true;
        } catch (ProblemException e) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Plan plan(Version version) throws IOException {
        Deployment deployment = new Deployment(account);
        // A project of its own, so that the files are uploaded anew and no earlier job is left over.
        deployment.owner = new Owner("com.example", job);
        deployment.file = job + ".yaml";
        deployment.code = version.name();
        deployment.glueBlock = version.glueBlock;
        return deployment.plan(aws);
    }

    private String codeAndWorkers() {
        Job live = account.job(job);
        assertThat(account.content(live.command().scriptLocation())).contains("object GlueApp");
        return account.codeOf(job) + " " + live.numberOfWorkers();
    }

    private String state() {
        List<String> tags = account.tagsOf(job).keySet().stream()
                .filter(key -> !key.contains(":"))
                .sorted()
                .toList();
        return codeAndWorkers() + " " + tags + " " + account.scheduleOf(job).replaceFirst("CREATED|DEACTIVATED", "off");
    }
}
