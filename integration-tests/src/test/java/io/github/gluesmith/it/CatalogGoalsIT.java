package io.github.gluesmith.it;

import static io.github.gluesmith.it.aws.TestDatabase.columns;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A project whose job reads one table and writes another, from its first pull to a changed table. */
class CatalogGoalsIT {

    private static final String BUNDLE = "target/tables-1.0-glue.jar";

    @RegisterExtension
    final TestAccount account = new TestAccount();

    @Test
    void pullsRunsAndFailsToDeployOnlyWhereTheJobWould() throws Exception {
        TestDatabase database = account.newDatabase();
        String lake = account.bucket().uri();
        database.crawl("raw", lake + "/raw/", List.of("id int", "total decimal(8,2)"), List.of("day date"));
        database.addPartition("raw", lake + "/raw/2027/01/02/", "2027-01-02");
        TestProject project = account.project("tables", "")
                .write("sample.csv", "id,total,day\n1,5,2027-01-01\n2,700,2027-01-02\n")
                .write("real.csv", "Id;Total\n7;900\n8;1\n")
                .write("src/main/glue/large.yaml", """
                        parameters:
                          db: {default: %s, sample: offline}
                          lake: {default: "%s", sample: "s3://offline"}
                        sources:
                          raw:
                            table: ${db}.raw
                            push_down_predicate: day >= DATE'2027-01-02'
                            schema_file: schemas/raw.json
                            sample: sample.csv
                        steps:
                          large: {transform: Sql, input: raw, query: "SELECT id, total, day FROM raw WHERE total > 2"}
                        sinks:
                          out: {input: large, format: json, path: "${lake}/large", table: "${db}.large", partition_by: day}
                        """.formatted(database.name(), lake));
        account.bucket().put("raw/2027/01/02/a.csv", project.path("real.csv"));

        assertThat(project.mvn("glue:pull-schema", "glue:run", "glue:plan").succeeded())
                .contains("Wrote schemas/raw.json from " + database.name() + ".raw: 3 columns", "| 2  | 700.00 |")
                .contains("large.out: 1 row");
        assertThat(project.read("schemas/raw.json")).contains("\"total\" : \"decimal(8,2)\"");

        account.spark().submit(project.path(BUNDLE)).succeeded();
        assertThat(account.bucket().lines("large/")).containsExactly("{\"id\":7,\"total\":900.00}");
        assertThat(database.partitions("large"))
                .map(partition -> partition.storageDescriptor().location())
                .containsExactly(lake + "/large/day=2027-01-02/");

        database.alterStorage(
                "raw", raw -> raw.columns(columns(List.of("id integer", "total decimal(8,2)", "note string"))));
        assertThat(project.mvn("glue:plan").succeeded()).contains("differs from its 'schema_file': note is new.");

        database.alterStorage("raw", raw -> raw.columns(columns(List.of("id string", "total decimal(8,2)"))));
        assertThat(project.mvn("glue:deploy").failed())
                .contains("large.yaml:13:", "its column 'id' is 'int', and the rows have 'string'");

        database.alterStorage("raw", raw -> raw.columns(columns(List.of("id int", "amount decimal(8,2)"))));
        assertThat(project.delete("sample.csv")
                        .delete("schemas")
                        .mvn("glue:deploy", "-Dglue.bundle=" + BUNDLE)
                        .failed())
                .contains("large.yaml:11:", "With the real tables: ", "`total` cannot be resolved");
        assertThat(account.bucket().lines("gluesmith/")).isEmpty();
    }
}
