package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.release.job.Owner;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Release records, and the way back to one. */
@Tag(TestAccount.ALSO_REAL)
class RollbackIT {

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private Deployment deployment;

    @BeforeEach
    void deployTheFirstRelease() throws IOException {
        deployment = new Deployment(account);
        deployment.glueBlock = "{workers: 3, tags: {old: x}, schedule: 'cron(0 3 * * ? 2199)'}";
        deployment.parameters.put("data", "one");
        deployment.deploy();
    }

    @Test
    void restoresCodeSettingsTagsAndScheduleAndARepeatGoesNoFurther() throws IOException {
        deploy("second");
        assertThat(deployment.rollBack(null))
                .anyMatch(line ->
                        line.matches(" +2  \\S+Z  bundle 16367aacb67a  Glue 5.1, 2 x G.1X  by .*  <- deployed"));

        assertThat(account.codeOf("orders")).isEqualTo("first");
        assertThat(account.job("orders").numberOfWorkers()).isEqualTo(3);
        assertThat(account.job("orders").defaultArguments()).containsEntry("--data", "one");
        assertThat(account.tagsOf("orders")).containsKey("old").doesNotContainKey("new");
        assertThat(account.scheduleOf("orders")).isEqualTo("cron(0 3 * * ? 2199) ACTIVATED");

        assertThat(deployment.rollBack(null))
                .anyMatch(line -> line.startsWith("No change"))
                .last()
                .asString()
                .contains("rolled back already");
        deployment.rollBack("2");
        assertThat(account.codeOf("orders")).isEqualTo("second");
    }

    @Test
    void passesOverAReleaseThatNeverWentLiveAndOneThatOnlyMendedDrift() throws IOException {
        account.standIn().deny("glue:UpdateJob");
        assertThatThrownBy(() -> deploy("never live")).hasMessageContaining("glue:UpdateJob");
        account.standIn().allow("glue:UpdateJob");
        deploy("third");
        account.glue()
                .untagResource(tags -> tags.resourceArn(account.arnOf("orders")).tagsToRemove("new"));
        deploy("third");

        assertThat(deployment.rollBack(null)).anyMatch(line -> line.endsWith("(release 4 -> 5, a copy of 1)"));
    }

    @Test
    void warnsOfAColumnThatATableMayHaveGained() throws IOException {
        deployment.sink = "{table: shop.orders}";
        deployment.schemas = List.of(new Reply.SinkSchema("orders", "b", Map.of("id", "int")));
        deploy("narrow");
        deployment.schemas = List.of(new Reply.SinkSchema("orders", "b", Map.of("id", "int", "kg", "double")));
        deploy("wide");

        assertThat(deployment.rollBack(null)).last().asString().contains("'b' will lack kg", "shop.orders");
        assertThat(deployment.rollBack("3")).noneMatch(line -> line.contains("will lack"));
    }

    @Test
    void bringsBackADestroyedJob() {
        deployment.destroy();
        deployment.rollBack("1");

        assertThat(account.codeOf("orders")).isEqualTo("first");
        assertThat(account.scheduleOf("orders")).endsWith(" ACTIVATED");
    }

    @Test
    void saysWhyThereIsNothingToRestore() {
        assertThatThrownBy(() -> deployment.rollBack(null)).hasMessageContaining("No earlier release");
        assertThatThrownBy(() -> deployment.rollBack("v1")).hasMessageContaining("no release 'v1'. Choose from: 1.");

        account.bucket().delete(key("bundle.jar"));
        assertThatThrownBy(() -> deployment.rollBack("1")).hasMessageContaining("bundle.jar is gone");

        deployment.file = "returns.yaml";
        assertThatThrownBy(() -> deployment.rollBack(null)).hasMessageContaining("has no release in s3://");
    }

    @Test
    void leavesAJobAloneThatAnotherProjectHasTakenOver() throws IOException {
        Owner first = deployment.owner;
        deployment.owner = new Owner("com.example", "warehouse");
        deployment.adopt = true;
        deploy("theirs");
        deployment.owner = first;
        deployment.adopt = false;

        assertThatThrownBy(() -> deployment.rollBack("1")).hasMessageContaining("belongs to the project");
        assertThat(account.codeOf("orders")).isEqualTo("theirs");
    }

    @Test
    void aRecordOfANewerFormatIsNotGuessedAt() {
        account.bucket().put(key("/1.json"), "{\"format\": 2}");

        assertThatThrownBy(deployment::deploy).hasMessageContainingAll("/1.json", "Upgrade Gluesmith");
    }

    @Test
    void aJobsNameCannotLeadItsRecordsElsewhere() throws IOException {
        account.standIn(); // No clean-up would take this name for a test's.
        deployment.namePrefix = "../" + account.namePrefix();
        deployment.deploy();

        assertThat(account.bucket().keys(""))
                .filteredOn(key -> key.endsWith("/1.json"))
                .hasSize(2)
                .allMatch(key -> key.matches(".*/releases/\\d+/[^/.][^/]*/1\\.json"));
    }

    private void deploy(String code) throws IOException {
        account.assumeHas("UpdateJob");
        deployment.code = code;
        deployment.glueBlock = "{tags: {new: y}}";
        deployment.parameters.clear();
        deployment.deploy();
    }

    private String key(String ending) {
        return account.bucket().keys("").stream()
                .filter(key -> key.endsWith(ending))
                .findFirst()
                .orElseThrow();
    }
}
