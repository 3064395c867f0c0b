package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.engine.protocol.Reply;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.release.Export;
import io.github.gluesmith.plugin.release.job.Owner;
import io.github.gluesmith.plugin.release.plan.Plan;
import io.github.gluesmith.plugin.release.removal.OrphanSearch;
import io.github.gluesmith.plugin.release.removal.Removal;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.Job;

/** What a plan tells, and what an approved one holds a deploy to. */
@Tag(TestAccount.ALSO_REAL)
class PlanIT {

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @TempDir
    Path folder;

    private Deployment deployment;
    private Aws aws;

    @BeforeEach
    void setUp() {
        deployment = new Deployment(account);
        // An outside AWS may have the jobs of other tests.
        deployment.owner = new Owner("com.example", account.namePrefix() + "shop");
        aws = account.connect();
    }

    @AfterEach
    void tearDown() {
        aws.close();
    }

    @Test
    void showsEachPartOldBesideNew() throws IOException {
        deployment.steps = "{flag: {transform: A, column: city}, gone: {transform: B}}";
        deployment.schemas = List.of(schema("id", "int", "city", "string", "old", "date"));
        deployment.glueBlock = "{tags: {team: data}}";
        deployment.deploy();
        deployment.code = "second";
        deployment.steps = "{flag: {transform: A, column: town}, new: {input: [a, b]}}";
        deployment.schemas = List.of(schema("city", "string", "id", "bigint"));
        deployment.glueBlock = "{workers: 4, tags: {team: maps}, schedule: 'cron(0 3 * * ? 2199)'}";
        deployment.parameters.put("data", "two\nlines");

        assertThat(deployment.plan(aws).lines().stream().skip(1))
                .containsExactly(
                        "Update job '" + account.namePrefix() + "orders' (release 1 -> 2)",
                        "  bundle: a7937b64b8ca -> 16367aacb67a",
                        "  step flag, column: city -> town",
                        "  step new: (none) -> {input: [a, b]}",
                        "  step gone: {transform: B} -> (none)",
                        "  columns of b, id: int -> bigint",
                        "  columns of b, old: date -> (none)",
                        "  order of the columns of b: id, city -> city, id",
                        "  workers: '2' -> '4'",
                        "  --data: (none) -> 'two\\nlines'",
                        "  tag team: 'data' -> 'maps'",
                        "  schedule: (none) -> 'cron(0 3 * * ? 2199)'",
                        "  schedule_enabled: (none) -> 'true'");
    }

    @Test
    void tellsTheConsolesChangesFromTheProjectsAndShowsNoSecret() throws IOException {
        account.assumeHas("UpdateJob");
        deployment.deploy();
        editInConsole(7, 60, Map.of("--data", "postgres://app:hunter2@db", "--theirs", "hunter3"));
        deployment.glueBlock = "{workers: 4, max_retries: 1}";

        Plan plan = deployment.plan(aws);
        plan.writeJson(folder.resolve("plan.json"));

        assertThat(plan.lines().stream().skip(1))
                .containsExactly(
                        "  max_retries: '0' -> '1'",
                        "  timeout_minutes: '60' -> '480'  [drift: changed in AWS since the last deploy]",
                        "  workers: '7' -> '4'  [changed in the project, and in AWS since it was deployed as '2']",
                        "  --data: '(hidden)' -> (none)  [drift: changed in AWS since the last deploy]",
                        "  kept, as the project doesn't set them: --theirs");
        assertThat(folder.resolve("plan.json")).content().doesNotContain("hunter");
        assertThat(json("plan.json").at("/jobs/0/changes").findValuesAsText("cause"))
                .containsExactly("PROJECT", "DRIFT", "BOTH", "DRIFT");
        plan.apply();
        assertThat(deployment.plan(aws).differs()).isFalse();
    }

    @Test
    void aScriptEditedInTheConsoleIsDriftAndIsPutBack() throws IOException {
        deployment.deploy();
        String script = account.job("orders").command().scriptLocation();
        account.bucket().put(URI.create(script).getPath().substring(1), "edited");

        assertThat(deployment.deploy()).contains("Upload " + script + "  [drift: edited or deleted in AWS]");
        assertThat(account.content(script)).contains("object GlueApp");
    }

    @Test
    void reportsTheJobsThatAreLeftOverInThisEnvironmentOnly() throws IOException {
        String prefix = account.namePrefix();
        deployment.namePrefix = prefix + "other-";
        deployment.moreFiles = List.of("deleted.yaml", "stays.yaml");
        deployment.deploy();
        deployment.namePrefix = prefix;
        deployment.deploy();
        deployment.moreFiles = List.of();
        deployment.glueBlock = "{name: new name}";
        OrphanSearch search = new OrphanSearch(Set.of("orders", "stays"), "mvn -Pprod");

        assertThat(Plan.of(deployment.release(), aws, search, false).warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).endsWith("mvn -Pprod glue:destroy -Dglue.job=deleted"),
                        warning -> assertThat(warning).endsWith("glue:destroy -Dglue.orphan=" + prefix + "orders"));

        assertThatThrownBy(() -> Removal.ofOrphan(aws, deployment.target(), prefix + "other-deleted"))
                .hasMessageContaining("was left alone");
        Removal.ofOrphan(aws, deployment.target(), prefix + "deleted")
                .orElseThrow()
                .apply();
        deployment.glueBlock = "{name: '${data}'}";
        assertThat(Plan.of(deployment.release(), aws, search, false).warnings()).isEmpty();
        assertThat(Plan.ofNoJobs(deployment.target(), aws, new OrphanSearch(Set.of(), "mvn"))
                        .summary())
                .isEqualTo("2 jobs left over");
    }

    @Test
    void aRenamedJobIsNotDeployedWhileItsOldScheduleWritesTheSameSink() throws IOException {
        String schedule = "schedule: 'cron(0 3 * * ? " + TestAccount.FAR_YEAR + ")'";
        deployment.glueBlock = "{" + schedule + "}";
        deployment.sink = "{path: 's3://lake/${data}/'}";
        deployment.deploy();
        deployment.file = "renamed.yaml";
        deployment.sink = "{path: 's3://lake/here'}";

        assertThatThrownBy(deployment::deploy)
                .hasMessageContainingAll("also writes s3://lake/here,", "mvn glue:destroy -Dglue.job=orders");
        assertThat(deployment.plan(aws).summary()).contains("1 job to create");

        deployment.sink = "{path: 's3://lake/here-too'}";
        deployment.deploy();
        deployment.sink = "{path: 's3://lake/here'}";
        Removal.ofOrphan(aws, deployment.target(), account.namePrefix() + "orders")
                .orElseThrow()
                .apply();
        deployment.deploy();
        assertThat(deployment.plan(aws).differs()).isFalse();
    }

    @Test
    void aDeployGoesOnWithoutThePermissionToListJobs() throws IOException {
        account.standIn().deny("glue:ListJobs");

        assertThat(deployment.deploy()).last().asString().contains("left-over jobs", "Allow glue:ListJobs on *");
        assertThat(account.codeOf("orders")).isEqualTo("first");
    }

    @ParameterizedTest
    @CsvSource({
        "code, would get s3://",
        "setting, other settings or parameters",
        "console, has changed in AWS since",
        "jobs, it is for the jobs",
        "file, it lists other changes",
        "region, it is for account"
    })
    void anApprovedPlanHoldsOnlyWhileNothingHasChanged(String what, String cause) throws IOException {
        account.assumeHas("UpdateJob");
        deployment.deploy();
        deployment.glueBlock = "{workers: 3}";
        Path file = folder.resolve("plan.json");
        deployment.plan(aws).writeJson(file);
        deployment.plan(aws).requireApproved(file);

        switch (what) {
            case "code" -> deployment.code = "second";
            case "setting" -> deployment.glueBlock = "{workers: 30}";
            case "console" -> editInConsole(2, 480, Map.of("--theirs", "x"));
            case "jobs" -> deployment.moreFiles = List.of("returns.yaml");
            case "file" -> Files.writeString(file, Files.readString(file).replace("\"3\"", "\"2\""));
            default -> Files.writeString(file, Files.readString(file).replace(account.region(), "xx-other-1"));
        }

        assertThatThrownBy(() -> deployment.plan(aws).requireApproved(file)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                            | not as Gluesmith writes it
            {"format": 1, "jobs": [       | not as Gluesmith writes it
            {"format": 1, "jobs": {}}     | not as Gluesmith writes it
            {"format": 2}                 | newer format 2
            {"format": 1, "environment": null, "differs": true, "uploads": [], "jobs": null, "orphans": []} | not as Gluesmith writes it
            """)
    void aPlanThatCannotBeReadIsRefused(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("plan.json"), text);

        assertThatThrownBy(() -> deployment.plan(aws).requireApproved(file))
                .hasMessageContainingAll("plan.json", cause);
    }

    @Test
    void aConsoleChangeBetweenPlanAndApplyIsNotOverwritten() throws IOException {
        account.assumeHas("UpdateJob");
        deployment.deploy();
        deployment.code = "second";
        Plan plan = deployment.plan(aws);
        editInConsole(2, 480, Map.of("--theirs", "x"));

        assertThatThrownBy(plan::apply).hasMessageContaining("after the plan was made");
        assertThat(account.job("orders").defaultArguments()).containsKey("--theirs");
    }

    @Test
    void anUploadWritesDefinitionsForAnotherToolAndMakesNoJob() throws IOException {
        deployment.role = null;
        deployment.glueBlock = "{workers: 3, connections: vpc, tags: {team: data}, schedule: 'cron(0 3 * * ? 2199)'}";
        Export.publish(deployment.release(), aws, folder.resolve("jobs.json"), line -> {});

        JsonNode job = json("jobs.json").at("/jobs/orders");
        assertThat(account.content(job.at("/default_arguments/--extra-jars").asText()))
                .isEqualTo("first");
        assertThat(account.content(job.path("script_location").asText())).contains("object GlueApp");
        assertThat(Stream.of("/role", "/number_of_workers", "/connections", "/tags", "/schedule")
                        .map(key -> job.at(key).toString()))
                .containsExactly(
                        "null",
                        "3",
                        "[\"vpc\"]",
                        "{\"team\":\"data\"}",
                        "{\"cron\":\"cron(0 3 * * ? 2199)\",\"enabled\":true}");
        assertThat(account.glue().listJobsPaginator(list -> {}).jobNames())
                .noneMatch(name -> name.startsWith(account.namePrefix()));

        List<String> keys = new ArrayList<>();
        job.fieldNames().forEachRemaining(keys::add);
        String examples = Files.readString(Maven.CHECKOUT.resolve("docs/terraform-and-cdk.md"));
        assertThat(Pattern.compile("\\b(?:each\\.value|job)\\.(\\w+)")
                        .matcher(examples)
                        .results()
                        .map(used -> used.group(1)))
                .isNotEmpty()
                .isSubsetOf(keys);
    }

    @Test
    void anUploadNeedsNoPermissionToListTheBucket() throws IOException {
        account.standIn().deny("s3:ListBucket");

        Export.publish(deployment.release(), aws, folder.resolve("jobs.json"), line -> {});

        assertThat(account.bucket().keys("")).hasSize(2);
    }

    private JsonNode json(String file) throws IOException {
        return new ObjectMapper().readTree(folder.resolve(file).toFile());
    }

    private void editInConsole(int workers, int timeout, Map<String, String> moreArguments) {
        Job job = account.job("orders");
        Map<String, String> arguments = new HashMap<>(job.defaultArguments());
        arguments.putAll(moreArguments);
        account.glue()
                .updateJob(update -> update.jobName(job.name())
                        .jobUpdate(edit -> edit.role(job.role())
                                .command(job.command())
                                .workerType("G.1X")
                                .numberOfWorkers(workers)
                                .timeout(timeout)
                                .defaultArguments(arguments)));
    }

    private static Reply.SinkSchema schema(String... namesAndTypes) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < namesAndTypes.length; i += 2) {
            columns.put(namesAndTypes[i], namesAndTypes[i + 1]);
        }
        return new Reply.SinkSchema("orders", "b", columns);
    }
}
