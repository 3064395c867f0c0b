package io.github.gluesmith.it.manual;

import static io.github.gluesmith.it.manual.ReadersProject.all;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.gluesmith.it.TestProject;
import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import software.amazon.awssdk.services.glue.model.TableInput;

/**
 * One project with every job, test file, class and POM snippet of the manual, so that one engine serves them all. A
 * new YAML block or Java class needs no change here. A job is named after its page and the line of its opening fence.
 */
final class EveryJob {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String GUAVA =
            "<dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>33.5.0-jre</version></dependency>";

    private final Manual manual;
    private final TestAccount account;
    private final ReadersProject project;
    private final TestProject files;
    private final List<String> jobs = new ArrayList<>(List.of("zips"));
    private final Map<String, String> casesByJob = new HashMap<>();

    EveryJob(Manual manual, TestAccount account) throws IOException {
        this.manual = manual;
        this.account = account;
        String settings = all(manual, "<configuration>...").replaceAll("</?configuration>", "");
        project = ReadersProject.shop("manual-jobs", manual, account, all(manual, "<dependency>...") + GUAVA, settings);
        files = project.files();
    }

    void check() throws Exception {
        addJobsAndCases();
        addClasses();
        addToolchain();
        createTable();

        project.assertShown("[INFO] Wrote ...schemas/orders.json...", project.mvn("mvn -Pprod glue:pull-schema"));
        String output = project.mvn(
                "mvn glue:validate", "mvn glue:run", "mvn glue:test", "mvn glue:bundle", "mvn glue:describe");

        project.assertShown("[INFO] zips.towns...", output);
        assertThat(output).contains("Adds a text's first letter.");
        assertThat(jobs).allSatisfy(this::assertFillsEverySink);
        assertThat(casesByJob.keySet())
                .allSatisfy(job -> assertThat(output).containsPattern(job + ": \\d+ cases? passed"));
        assertGuavaIsRelocated();
        assertEditorsFindTheirSchemas();
    }

    /** Test cases are for the job above them on their page, or else for the README's. */
    private void addJobsAndCases() throws IOException {
        Map<String, String> latestJobByPage = new HashMap<>();
        for (Snippet yaml : manual.takeAll(snippet -> snippet.language().equals("yaml"))) {
            if (yaml.matches("cases:...")) {
                String job = latestJobByPage.getOrDefault(yaml.page(), "zips");
                casesByJob.merge(job, yaml.text(), (earlier, more) -> earlier + more.replaceFirst("cases:", ""));
            } else {
                assertThat(yaml.text())
                        .as("%s must be a whole job that runs on docs/samples, or start with 'cases:'", yaml)
                        .contains("sources:", "sinks:", "sample:");
                String job = yaml.page().replaceAll("\\.md$", "").replace('/', '-') + "-" + yaml.line();
                files.write("src/main/glue/" + job + ".yaml", yaml.text());
                latestJobByPage.put(yaml.page(), job);
                jobs.add(job);
            }
        }
        for (Map.Entry<String, String> cases : casesByJob.entrySet()) {
            files.write("src/test/glue/" + cases.getKey() + ".test.yaml", cases.getValue());
        }
    }

    private void addClasses() throws IOException {
        for (Snippet java : manual.takeAll(snippet -> snippet.matches("package com.example;..."))) {
            String name = java.text().replaceFirst("(?s).*? class (\\w+).*", "$1");
            files.write("src/main/java/com/example/" + name + ".java", java.text());
        }
    }

    private void addToolchain() throws IOException {
        String toolchains = manual.take("<toolchains>...").text();
        files.write("toolchains.xml", toolchains.replace("/usr/lib/jvm/java-17", System.getProperty("java.home")))
                .write(".mvn/maven.config", "--toolchains=toolchains.xml");
    }

    private void createTable() {
        TableInput table = TableInput.builder()
                .name("raw_orders")
                .tableType("EXTERNAL_TABLE")
                .partitionKeys(TestDatabase.columns(List.of("ordered_on date")))
                .storageDescriptor(storage -> storage.location("s3://acme-lake/raw/orders/")
                        .columns(TestDatabase.columns(List.of("id bigint", "status string", "total decimal(10,2)")))
                        .serdeInfo(serDe -> serDe.serializationLibrary("org.openx.data.jsonserde.JsonSerDe")))
                .build();
        account.glue().createDatabase(create -> create.databaseInput(database -> database.name("shop")));
        account.glue().createTable(create -> create.databaseName("shop").tableInput(table));
    }

    private void assertFillsEverySink(String job) throws IOException {
        JsonNode summary = JSON.readTree(files.read("target/glue/run/" + job + "/summary.json"));
        assertThat(summary.path("sinks").findValues("rows")).isNotEmpty().allMatch(rows -> rows.asLong() > 0);
    }

    private void assertGuavaIsRelocated() throws IOException {
        try (ZipFile bundle = new ZipFile(files.path("target/shop-1.0-glue.jar").toFile())) {
            assertThat(bundle.getEntry("io/github/gluesmith/relocated/com/google/common/base/Strings.class"))
                    .isNotNull();
        }
    }

    private void assertEditorsFindTheirSchemas() throws IOException {
        for (Map.Entry<String, String> kind :
                Map.of("job", "src/main/glue", "test", "src/test/glue").entrySet()) {
            String comment = manual.take("# yaml-language-server: ..." + kind.getKey() + ".json")
                    .text();
            assertThat(files.path(kind.getValue()).resolve(comment.strip().replaceFirst(".*\\$schema=", "")))
                    .isRegularFile();
        }
        JsonNode globs = JSON.readTree(manual.take("...\"yaml.schemas\"...").text());
        assertThat(globs.path("yaml.schemas").fieldNames())
                .toIterable()
                .hasSize(2)
                .allSatisfy(schema -> assertThat(files.path(schema)).isRegularFile());
    }
}
