package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import io.github.gluesmith.run.TestJobs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Real runs that read a crawler's table, whose files are on the local disk. */
@Tag(TestAccount.ALSO_REAL)
class CatalogSourcesIT {

    private static final String HEADER = "Order No;Note\n";

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private TestDatabase database;

    @TempDir
    Path folder;

    private TestJobs jobs;

    @BeforeEach
    void crawl() {
        database = account.newDatabase();
        jobs = new TestJobs(folder);
        database.crawl(
                "orders", place("orders"), List.of("id bigint", "note string"), List.of("shop string", "month int"));
        partition("orders/shop=a/month=9", "1;\"x;y\"", "a", "9");
        partition("orders/shop=a/month=10", "2;", "a", "10");
        partition("archive/b", "3;z", "it's", "10");
        partition("orders/none", "4;z", "__HIVE_DEFAULT_PARTITION__", "10");
        database.addPartition("orders", place("orders/emptied"), "c", "10");
        jobs.write("orders/shop=a/month=11/unregistered.csv", HEADER + "5;z");
    }

    @Test
    void readsTheRegisteredPartitionsWhereverTheyAre() {
        run("info: x", "out");

        assertThat(jobs.rows("out")).containsExactly("1,x;y,a,9", "2,null,a,10", "3,z,it's,10", "4,z,null,10");
        assertThat(jobs.parquet("out").schema().catalogString())
                .isEqualTo("struct<id:bigint,note:string,shop:string,month:int>");
    }

    @Test
    void aSchemaPicksTheColumnsAndTypesTheKeys() {
        jobs.write("orders/shop=a/month=9/bad.csv", HEADER + "not a number;z");

        run("schema: 'Month STRING, Note STRING', push_down_predicate: month > '10'", "out");

        assertThat(jobs.parquet("out").columns()).containsExactly("Month", "Note", "shop");
        assertThat(jobs.rows("out")).containsExactly("9,x;y,a", "9,z,a");
        assertThatThrownBy(() -> run("schema: 'notes STRING'", "out")).hasMessageContaining("Did you mean 'note'?");
        assertThatThrownBy(() -> run("schema: 'id INT'", "out")).hasMessageContaining("'id' is BIGINT in the table");
    }

    @Test
    void thePredicateComparesByTypeAndTakesParametersAsData() {
        jobs.write("orders/shop=a/month=9/bad.csv", HEADER + "not a number;z");
        String predicate = "push_down_predicate: 'month > 9 AND (shop = :shop OR shop IS NULL)'";

        run(predicate, "out", "--shop", "it's");
        run(predicate, "none", "--shop", "' OR 'a' = 'a");

        assertThat(jobs.rows("out")).containsExactly("3,z,it's,10", "4,z,null,10");
        assertThat(jobs.rows("none")).containsExactly("4,z,null,10");
    }

    @Test
    void anIncrementalSourceReadsAPartitionOnceItIsRegistered() {
        String[] state = {"--gluesmith-state", folder.resolve("state").toString()};
        run("incremental: true", "out", state);
        database.addPartition("orders", place("orders/shop=a/month=11"), "a", "11");

        assertThat(run("incremental: true", "out", state)).isEqualTo(1);
        assertThat(jobs.rows("out")).hasSize(5).contains("5,z,a,11");
    }

    @Test
    void noSinkMayOverlapTheTableOrAPartition() {
        assertThatThrownBy(() -> run("info: x", "orders/copy")).hasMessageContaining("overlaps source 'orders'");
        assertThatThrownBy(() -> run("info: x", "archive")).hasMessageContaining("overlaps source 'orders'");
    }

    @Test
    void refusesPartitionsThatWouldGiveWrongRows() {
        database.addPartition("orders", place("archive"), "d", "1");
        assertThatThrownBy(() -> run("info: x", "out")).hasMessageContaining("two partitions hold");

        database.alterStorage(
                "orders",
                storage -> storage.serdeInfo(serDe -> serDe.serializationLibrary("org.openx.data.jsonserde.JsonSerDe"))
                        .parameters(Map.of()));
        database.alter("orders", table -> table.parameters(Map.of()));
        assertThatThrownBy(() -> run("info: x", "out")).hasMessageContaining("another format than the table");
    }

    @Test
    void saysWhichPermissionOrTableIsMissing() {
        assertThatThrownBy(() -> jobs.run(
                        "sources: {a: {table: %s.order}}\nsinks: {b: {input: a, format: csv, path: '${data}/b'}}"
                                .formatted(database.name())))
                .hasMessageStartingWith("job.yaml:1:22: Cannot find table " + database.name() + ".order ");

        account.standIn().deny("glue:GetPartitions");
        assertThatThrownBy(() -> run("info: x", "out"))
                .hasMessageContainingAll("glue:GetPartitions failed", "Allow it to the job's role");
    }

    private long run(String settings, String sink, String... arguments) {
        return jobs.run("""
                parameters: {data: {}, shop: {default: a}}
                sources: {orders: {table: %s.Orders, %s}}
                sinks: {out: {input: orders, format: parquet, path: "${data}/%s", mode: append}}
                """.formatted(database.name(), settings, sink), arguments)
                .rows()
                .get("out");
    }

    private void partition(String name, String row, String... values) {
        jobs.write(name + "/part.csv", HEADER + row + "\n");
        database.addPartition("orders", place(name), values);
    }

    private String place(String name) {
        return "file:" + folder.resolve(name);
    }
}
