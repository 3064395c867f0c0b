package io.github.gluesmith.it;

import static io.github.gluesmith.it.aws.TestDatabase.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import io.github.gluesmith.run.TestJobs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.Table;

/** Real runs that write a table, whose files are on the local disk. */
@Tag(TestAccount.ALSO_REAL)
class CatalogSinksIT {

    private static final String BY_DAY = "format: parquet, partition_by: day, mode: ";

    @RegisterExtension
    final TestAccount account = new TestAccount();

    private TestDatabase database;

    @TempDir
    Path folder;

    private TestJobs jobs;

    @BeforeEach
    void start() {
        database = account.newDatabase();
        jobs = new TestJobs(folder);
        jobs.write("in.csv", "n\n1\n");
    }

    @Test
    void createsTheTableWithPlainValuesAtEscapedLocations() {
        write(
                "format: parquet, partition_by: [Shop, day]",
                "1L AS ID, named_struct('City', 'x') AS at, explode(array('a/b: 5%', NULL)) AS Shop, DATE'2027-01-02' AS day");

        Table table = database.table("out");
        assertThat(texts(table.storageDescriptor().columns())).containsExactly("id bigint", "at struct<city:string>");
        assertThat(texts(table.partitionKeys())).containsExactly("shop string", "day date");
        assertThat(table.tableType()).isEqualTo("EXTERNAL_TABLE");
        assertThat(table.storageDescriptor().location()).isEqualTo(place("out/"));
        assertThat(partitions())
                .containsExactly(
                        "[__HIVE_DEFAULT_PARTITION__, 2027-01-02] out/Shop=__HIVE_DEFAULT_PARTITION__/day=2027-01-02/",
                        "[a/b: 5%, 2027-01-02] out/Shop=a%2Fb%3A 5%25/day=2027-01-02/");
        assertThat(readBack()).containsExactly("1,[x],a/b: 5%,2027-01-02", "1,[x],null,2027-01-02");
    }

    @Test
    void aCsvTableSkipsTheHeaderAndKeepsQuotesAndBackslashes() {
        write("format: csv, separator: ';', mode: append", "1 AS id, 'C:\\\\a;\"b\"' AS note");
        write("format: csv, separator: ';', mode: append", "2 AS id, 'x' AS note, DATE'2027-01-02' AS day");

        Table table = database.table("out");
        assertThat(texts(table.storageDescriptor().columns()))
                .containsExactly("id string", "note string", "day string");
        assertThat(table.parameters()).contains(entry("skip.header.line.count", "1"));
        assertThat(table.storageDescriptor().serdeInfo().parameters())
                .isEqualTo(Map.of("separatorChar", ";", "quoteChar", "\"", "escapeChar", "\u001b"));
        assertThat(readBack()).containsExactly("1,C:\\a;\"b\",null", "2,x,2027-01-02");
    }

    @ParameterizedTest
    @CsvSource({"json, org.openx.data.jsonserde.JsonSerDe", "orc, org.apache.hadoop.hive.ql.io.orc.OrcSerde"})
    void otherFormatsReadBackEqual(String format, String serDe) {
        write("format: " + format, "TIMESTAMP'2027-01-02 03:04:05.123456' AS At, array(1.50) AS sizes");

        assertThat(database.table("out").storageDescriptor().serdeInfo().serializationLibrary())
                .isEqualTo(serDe);
        assertThat(readBack()).singleElement().asString().matches("2027-01-02T03:04:05.123456Z,\\w+\\(1.50\\)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            format: csv                 | concat('a', chr(10), n) AS note  | 'note' holds a line break
            format: csv, nullValue: NA  | n                                | would misread CSV
            format: json                | map('A', n) AS tags              | cannot hold column 'tags'
            format: parquet             | n AS `order no`                  | column name 'order no'
            format: parquet             | named_struct('a:int,b', n) AS at | column name 'a:int,b'
            format: parquet             | INTERVAL 1 DAY AS age            | no type for column 'age'
            """)
    void refusesWhatAthenaWouldMisread(String settings, String columns, String why) {
        assertThatThrownBy(() -> write(settings, columns)).hasMessageContaining(why);
        assertThat(database.tables()).isEmpty();
    }

    @Test
    void registersTheFoldersEarlierPartitionsInBatchesAndDropsThoseThatAreGone() {
        for (int day = 1; day <= 130; day++) {
            jobs.write("out/day=" + day + "/earlier.json", "{\"n\": \"0\"}");
        }
        write("format: json, partition_by: day, mode: append", "n, 131 AS day");
        assertThat(partitions()).hasSize(131);

        database.addPartition("out", place("elsewhere"), "200");
        write("format: json, partition_by: day, mode: overwrite_all", "n, explode(array(2, 300)) AS day");
        assertThat(partitions()).containsExactly("[2] out/day=2/", "[300] out/day=300/");
    }

    @Test
    void newColumnsReachEveryPartitionAndOtherSettingsStay() {
        write(BY_DAY + "append", "n, named_struct('a', 1) AS at, 1 AS day");
        database.addPartition("out", place("elsewhere"), "0");
        List<Column> commented = database.table("out").storageDescriptor().columns().stream()
                .map(column -> column.toBuilder().comment("checked").build())
                .toList();
        database.alterStorage("out", storage -> storage.columns(commented).parameters(Map.of("b", "2")));
        database.alter("out", table -> table.description("Orders").owner("bi").parameters(Map.of("a", "1")));

        write(BY_DAY + "append", "true AS paid, n, named_struct('a', 1, 'b', 2) AS at, 2 AS day");

        Table table = database.table("out");
        List<String> columns = List.of("n string", "at struct<a:int,b:int>", "paid boolean");
        assertThat(texts(table.storageDescriptor().columns())).isEqualTo(columns);
        assertThat(table.storageDescriptor().columns())
                .map(Column::comment)
                .containsExactly("checked", "checked", null);
        assertThat(List.of(
                        table.description(),
                        table.owner(),
                        table.parameters(),
                        table.storageDescriptor().parameters()))
                .containsExactly("Orders", "bi", Map.of("a", "1"), Map.of("b", "2"));
        assertThat(partitions()).containsExactly("[0] elsewhere", "[1] out/day=1/", "[2] out/day=2/");
        assertThat(database.partitions("out"))
                .allMatch(partition ->
                        texts(partition.storageDescriptor().columns()).equals(columns))
                .anyMatch(partition -> partition.parameters().containsKey("owner"));
        assertThat(readBack()).containsExactly("1,[1,2],true,2", "1,[1,null],null,1");
    }

    @Test
    void whatWouldBreakReadersOrHideRowsChangesNothing() {
        write(BY_DAY + "append", "n, 1 AS day");
        database.addPartition("out", place("elsewhere"), "2");
        List<String> files = jobs.dataFiles("out");

        assertThatThrownBy(() -> write(BY_DAY + "overwrite_all", "n AS renamed, 1 AS day"))
                .hasMessageMatching("job.yaml:\\d+:\\d+: Cannot write to table .*: the rows lack its column 'n'.*");
        assertThatThrownBy(() -> write(BY_DAY + "append", "n, explode(array(1, 3, 2)) AS day"))
                .hasMessageContaining("its partition [2] is at " + place("elsewhere"));
        assertThat(jobs.dataFiles("out")).isEqualTo(files);

        write(BY_DAY + "overwrite_partitions", "n, 2 AS day");
        assertThat(partitions()).containsExactly("[1] out/day=1/", "[2] out/day=2/");

        database.alterStorage("out", storage -> storage.location("s3://lake/other/"));
        assertThatThrownBy(() -> write(BY_DAY + "append", "n, 3 AS day"))
                .hasMessageContaining("is at s3://lake/other/");
    }

    @Test
    void aRunThatIsCutOffAtAnyCallIsFinishedByTheNext() {
        String wider = "n, true AS paid, explode(array(2, 3)) AS day";
        cutOffAt("CreateTable", "append", "n, explode(array(1, 2)) AS day");
        assertThat(partitions()).hasSize(2);
        cutOffAt("UpdateTable", "append", "n, 1 AS size, 1 AS day");
        cutOffAt("BatchUpdatePartition", "append", "1 AS size, " + wider);
        assertThat(database.partitions("out"))
                .allMatch(partition -> partition.storageDescriptor().columns().size() == 3);
        cutOffAt("BatchCreatePartition", "append", "1 AS size, n, false AS paid, 4 AS day");
        assertThat(readBack()).hasSize(6);
        cutOffAt("BatchDeletePartition", "overwrite_all", "2 AS size, " + wider);

        assertThat(partitions()).containsExactly("[2] out/day=2/", "[3] out/day=3/");
        assertThat(jobs.rows("out")).containsExactly("2,1,true,2", "2,1,true,3");
    }

    @Test
    void aChangeThatSomebodyMakesMeanwhileIsKept() {
        write(BY_DAY + "append", "n, 1 AS day");
        AtomicBoolean isFirst = new AtomicBoolean(true);
        account.standIn().beforeEachCall(call -> {
            if (call.action().equals("glue:UpdateTable") && isFirst.getAndSet(false)) {
                database.alter("out", table -> table.description("Meanwhile"));
            }
        });
        account.standIn().loseNextReplyTo("glue:BatchCreatePartition");

        write(BY_DAY + "append", "n, true AS paid, 2 AS day");

        assertThat(database.table("out").description()).isEqualTo("Meanwhile");
        assertThat(readBack()).containsExactly("1,null,1", "1,true,2");
    }

    @Test
    void outlastsTheCatalogsConflictsAndTimeouts() {
        account.standIn()
                .refuseOnce("ConcurrentModificationException", "glue:CreateTable", "glue:BatchCreatePartition");
        account.standIn().refuseOnce("OperationTimeoutException", "glue:GetTable");

        write(BY_DAY + "append", "n, 1 AS day");

        assertThat(partitions()).containsExactly("[1] out/day=1/");
    }

    @Test
    void aPartitionThatFailsWithinASuccessfulReplyFailsTheRun() {
        account.standIn().failPartition("2", "ResourceNumberLimitExceededException");

        assertThatThrownBy(() -> write(BY_DAY + "append", "n, explode(array(1, 2)) AS day"))
                .hasMessageContainingAll("partition [2]", "ResourceNumberLimitExceededException", "Nothing is lost");
    }

    private void cutOffAt(String action, String mode, String columns) {
        account.standIn().deny("glue:" + action);
        assertThatThrownBy(() -> write(BY_DAY + mode, columns)).hasMessageContainingAll(action, "Nothing is lost");
        account.standIn().allow("glue:" + action);
        write(BY_DAY + mode, columns);
    }

    private void write(String settings, String columns) {
        jobs.run("""
                sources: {one: {format: csv, path: "${data}/in.csv"}}
                steps:
                  made:
                    transform: Sql
                    input: one
                    query: |
                      SELECT %s FROM one
                sinks: {out: {input: made, path: "${data}/out", table: %s.out, %s}}
                """.formatted(columns, database.name(), settings));
    }

    /** The rows that the table and its partitions lead a reader to. */
    private List<String> readBack() {
        jobs.run("""
                sources: {all: {table: %s.out}}
                sinks: {copy: {input: all, format: parquet, path: "${data}/copy", mode: overwrite}}
                """.formatted(database.name()));
        return jobs.rows("copy");
    }

    private List<String> partitions() {
        return database.partitions("out").stream()
                .map(partition -> partition.values() + " "
                        + partition.storageDescriptor().location().replace(place(""), ""))
                .sorted()
                .toList();
    }

    private String place(String name) {
        return "file:" + folder + "/" + name;
    }
}
