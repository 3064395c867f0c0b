package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.release.job.Owner;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.glue.model.Action;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;

/** A job's trigger follows its {@code schedule}, from the first deploy to the job's removal. */
@Tag(TestAccount.ALSO_REAL)
class ScheduleIT {

    private static final String NIGHTLY = "cron(0 3 * * ? 2199)";
    private static final String HOURLY = "cron(0 * * * ? 2199)";

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private Deployment deployment;

    @BeforeEach
    void setUp() {
        deployment = new Deployment(account);
    }

    @Test
    void aNewScheduleFiresAndIsThenNoDifference() throws IOException {
        assertThat(deploy(NIGHTLY, true)).isEqualTo(NIGHTLY + " ACTIVATED");
        assertThat(deployment.deploy()).singleElement().asString().startsWith("No change");
    }

    @Test
    void theTriggerFollowsEveryDeploy() throws IOException {
        account.assumeHas("UpdateJob");

        assertThat(deploy(NIGHTLY, false)).isEqualTo(NIGHTLY + " CREATED");
        assertThat(deploy(HOURLY, false)).isEqualTo(HOURLY + " CREATED");
        assertThat(deploy(HOURLY, true)).isEqualTo(HOURLY + " ACTIVATED");
        assertThat(deploy(NIGHTLY, false)).isEqualTo(NIGHTLY + " DEACTIVATED");
        assertThat(deploy(HOURLY, true)).isEqualTo(HOURLY + " ACTIVATED");
        assertThat(deploy("", true)).isEqualTo("none");
        assertThat(deploy(NIGHTLY, true)).isEqualTo(NIGHTLY + " ACTIVATED");
    }

    @Test
    void aScheduleStoppedInTheConsoleIsDrift() throws IOException {
        account.assumeHas("UpdateJob");
        deploy(NIGHTLY, true);
        account.glue().stopTrigger(stop -> stop.name(account.namePrefix() + "orders-schedule"));

        assertThat(deployment.deploy())
                .anyMatch(line -> line.startsWith("  schedule_enabled: 'false' -> 'true'  [drift"));
        assertThat(account.scheduleOf("orders")).isEqualTo(NIGHTLY + " ACTIVATED");
    }

    @Test
    void somebodyElsesTriggerOfThatNameIsTakenOnlyByAdopting() throws IOException {
        account.assumeHas("UpdateJob");
        createTrigger("orders-schedule", "theirs");

        assertThat(deploy("", true)).isEqualTo(HOURLY + " ACTIVATED");
        assertThatThrownBy(() -> deploy(NIGHTLY, true)).hasMessageContainingAll("is not this job's", "-Dglue.adopt");

        deployment.adopt = true;
        assertThat(deployment.deploy())
                .contains("  schedule: '" + HOURLY + " for other jobs of another owner' -> '" + NIGHTLY
                        + "'  [changed in the project, and in AWS since it was deployed as (none)]");
        deployment.adopt = false;
        assertThat(deployment.deploy()).singleElement().asString().startsWith("No change");
    }

    @Test
    void anAdoptedJobBringsItsScheduleAndItsOtherTriggersAreNamed() throws IOException {
        account.assumeHas("UpdateJob");
        deploy(NIGHTLY, true);
        createTrigger("a", "theirs");
        createTrigger("by-terraform", "orders");
        deployment.owner = new Owner("com.example", "warehouse");
        deployment.adopt = true;

        assertThat(deployment.deploy())
                .filteredOn(line -> line.contains("also starts"))
                .singleElement()
                .asString()
                .contains("by-terraform");
        deployment.adopt = false;
        assertThat(deploy("", true)).isEqualTo("none");
    }

    @Test
    void destroyRemovesTheJobAndItsScheduleAndNothingInS3() throws IOException {
        deploy(NIGHTLY, true);
        account.bucket().put("out/rows.csv", "a");
        List<String> keys = account.bucket().keys("");

        deployment.destroy();

        assertThat(account.scheduleOf("orders")).isEqualTo("none");
        assertThatThrownBy(() -> account.job("orders")).isInstanceOf(EntityNotFoundException.class);
        assertThat(account.bucket().keys("")).isEqualTo(keys);
        assertThat(deployment.destroy()).singleElement().asString().startsWith("There is no job");
    }

    @Test
    void destroyLeavesAnotherProjectsJobAlone() throws IOException {
        deploy(NIGHTLY, true);
        deployment.owner = new Owner("com.example", "warehouse");

        assertThatThrownBy(deployment::destroy).hasMessageContaining("belongs to the project com.example:shop");
        assertThat(account.scheduleOf("orders")).isEqualTo(NIGHTLY + " ACTIVATED");
    }

    @Test
    void aNameTooLongForItsTriggerIsRefusedOffline() {
        deployment.glueBlock = "{name: %s, schedule: '%s'}"
                .formatted("n".repeat(250 - account.namePrefix().length()), NIGHTLY);

        assertThatThrownBy(deployment::release).hasMessageContaining("no room for '-schedule'");
    }

    private String deploy(String cron, boolean enabled) throws IOException {
        deployment.glueBlock = "{schedule: '%s', schedule_enabled: %s}".formatted(cron, enabled);
        deployment.deploy();
        return account.scheduleOf("orders");
    }

    private void createTrigger(String name, String job) {
        account.glue()
                .createTrigger(trigger -> trigger.name(account.namePrefix() + name)
                        .type("SCHEDULED")
                        .schedule(HOURLY)
                        .startOnCreation(true)
                        .actions(Action.builder()
                                .jobName(account.namePrefix() + job)
                                .build()));
    }
}
