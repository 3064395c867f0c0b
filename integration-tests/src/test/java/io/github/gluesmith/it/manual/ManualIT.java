package io.github.gluesmith.it.manual;

import static io.github.gluesmith.it.manual.ReadersProject.ZIPS;
import static io.github.gluesmith.it.manual.ReadersProject.yamlOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.gluesmith.it.Maven;
import io.github.gluesmith.it.RunningBuild;
import io.github.gluesmith.it.TestProject;
import io.github.gluesmith.it.aws.TestAccount;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Does what the pages tell a reader to do, with their own text. A test picks a snippet by a pattern, in which "..." is
 * any text. The last test fails on every snippet that none has picked.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ManualIT {

    private static final String WATCHING = "Watching for changes";
    private static final Manual MANUAL = new Manual();

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @BeforeEach
    void needsTheStandIn() {
        assumeFalse(Maven.OFFLINE, "Maven refuses goals that call AWS when it is offline");
        account.standIn();
    }

    @Test
    void anEmptyFolderBecomesAProject() throws Exception {
        ReadersProject project = new ReadersProject(TestProject.named("manual-first/app"), MANUAL);
        Path exports = Files.createDirectories(project.files().path("../exports"));
        Files.writeString(exports.resolve("sales.txt"), "shop;total\nCafé;5\n", ISO_8859_1);

        project.mvn("mvn ...:glue-maven-plugin:...:init");
        project.mvn("mvn glue:init -Dglue.data=...");

        assertThat(project.mvn("mvn glue:run", "mvn verify"))
                .contains("orders.curated: 5 rows", "sales.curated: 1 row", "orders: 1 case passed", "-glue.jar");
        assertThat(project.mvn("mvn glue:describe -D...")).contains("comparison_dict");
        assertThat(project.files().read("split.json")).contains("\"SplitRows\"");
    }

    @Test
    void everyJobRunsOnItsSamplesAndPassesItsCases() throws Exception {
        new EveryJob(MANUAL, account).check();
    }

    @Test
    void mistakesAreToldAsThePagesQuoteThem() throws Exception {
        ReadersProject project = ReadersProject.shop("manual-mistakes", MANUAL, account, "", "");
        project.files()
                .write(
                        "src/test/glue/zips.test.yaml",
                        yamlOf(MANUAL, "docs/testing.md").getFirst().text())
                .write(
                        "src/main/glue/orders.yaml",
                        yamlOf(MANUAL, "docs/checks.md").getFirst().text());

        try (RunningBuild watch =
                project.files().start(MANUAL.take("mvn glue:watch").arguments().toArray(String[]::new))) {
            assertThat(watch.until(WATCHING)).contains("zips: 2 cases passed");

            project.edit(ZIPS, "source_column: city", "source_column: citty");
            Snippet typo = MANUAL.take("[ERROR] ...'citty'...");
            Quotes.assertShown(typo, watch.until(WATCHING));
            assertThat(Page.named("README.md").text()).contains(typo.text().replaceFirst(".*/", ""));

            project.edit(ZIPS, "citty", "pop");
            project.assertShown("[ERROR] ...has other rows than expected...", watch.until(WATCHING));

            project.edit("src/test/glue/samples/orders.csv", "1004,", "1001,");
            project.assertShown("Sink 'orders' fails the check...", watch.until(WATCHING));
        }
    }

    @Test
    void javaStatementsRun(@TempDir Path folder) throws Exception {
        assertThat(JavaStatements.evaluate(
                        MANUAL.take("import ...SplitRows.apply..."),
                        "teens.collectAsList() + \" \" + flagged.sort(\"age\").collectAsList()",
                        folder))
                .isEqualTo("[[15,Oslo]] [[15,Oslo,False], [42,Oslo,True]]");
        assertThat(JavaStatements.evaluate(MANUAL.take("import ...writtenAs..."), "region.form()", folder))
                .asString()
                .contains("emea");
    }

    @Test
    void jobsAreDeployedRunRolledBackAndRemoved() throws Exception {
        new Shipping(MANUAL, account).check();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void everySnippetIsTakenByATest() {
        assertThat(MANUAL.untaken()).as("""
                        Snippets that no test ran. If another test of ManualIT failed, mend that first. Otherwise take \
                        each in one of them, or if it cannot run here, list it in NotRun with the reason""").isEmpty();
    }
}
