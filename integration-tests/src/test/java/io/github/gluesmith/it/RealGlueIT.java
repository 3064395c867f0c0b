package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.glue.model.Partition;

/** What only Glue itself can show: that each of its versions runs a bundle, with its own Spark, SDK and Iceberg. */
@Tag(TestAccount.ALSO_REAL)
@EnabledIfSystemProperty(named = "glue.it.account", matches = ".+")
class RealGlueIT {
    private static final String JOB = """
            parameters: {lake: {sample: "s3://offline"}, db: {sample: offline}, note: {sample: x}}
            sources:
              orders: {format: csv, path: "${lake}/in/", schema: "id INT, city STRING, day DATE", incremental: true}
            steps:
              flagged: {transform: FlagDuplicatesInColumn, input: orders, source_column: city, target_column: again}
              noted: {transform: Sql, input: flagged, query: "SELECT *, :note AS note FROM flagged"}
            sinks:
              files: {input: noted, format: json, path: "${lake}/files/", table: "${db}.files", partition_by: day, mode: append}
              iceberg: {input: noted, format: iceberg, path: "${lake}/iceberg/", table: "${db}.iceberg", mode: append}
            """;

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private TestDatabase database;

    @BeforeEach
    void createDatabase() {
        account.assumeHas("JobExecution");
        database = account.newDatabase();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5.0", "5.1", "6.0", "6.1"})
    void writesTheRightRowsToFilesAndTables(String version) throws Exception {
        account.bucket().put("in/a.csv", "id,city,day\n1,Elm,2027-01-01\n2,Oak,2027-01-01\n3,Elm,2027-01-02\n");

        String output = deployAndStart(version).succeeded();

        assertThat(output)
                .containsSubsequence("out | Source 'orders': 1 new file", "ended as SUCCEEDED", "Estimated cost");
        assertThat(account.bucket().lines("files/"))
                .containsExactlyInAnyOrder(
                        "{\"id\":1,\"city\":\"Elm\",\"again\":\"False\",\"note\":\"it's a=b\"}",
                        "{\"id\":2,\"city\":\"Oak\",\"again\":\"False\",\"note\":\"it's a=b\"}",
                        "{\"id\":3,\"city\":\"Elm\",\"again\":\"True\",\"note\":\"it's a=b\"}");
        assertThat(database.partitions("files"))
                .flatMap(Partition::values)
                .containsExactlyInAnyOrder("2027-01-01", "2027-01-02");
        assertThat(database.table("iceberg").parameters()).containsKey("metadata_location");
        assertThat(account.bucket().parquetRows("iceberg/data/")).isEqualTo(3);
    }

    @Test
    void aRunThatThrowsFailsTheBuildAndWritesNothing() throws Exception {
        account.bucket().put("in/a.csv", "id,city,day\nfirst,Elm,2027-01-01\n");

        assertThat(deployAndStart("5.1").output()).containsSubsequence("BUILD FAILURE", "ended as FAILED", "first");
        assertThat(account.bucket().lines("files/")).isEmpty();
        assertThat(database.tables()).isEmpty();
    }

    private Build deployAndStart(String version) throws Exception {
        return account.project("real-glue", "<configuration><param><note>it's a=b</note></param></configuration>")
                .write("src/main/glue/orders.yaml", JOB)
                .mvn(
                        "glue:deploy",
                        "glue:start",
                        "-Dglue.defaults.version=" + version,
                        "-Dglue.param.lake=" + account.bucket().uri(),
                        "-Dglue.param.db=" + database.name());
    }
}
