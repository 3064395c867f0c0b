package io.github.gluesmith.extension.iceberg;

import static io.github.gluesmith.extension.iceberg.WatchedCatalog.Moment.AFTER_COMMIT;
import static io.github.gluesmith.extension.iceberg.WatchedCatalog.Moment.BEFORE_COMMIT;
import static io.github.gluesmith.extension.iceberg.WatchedCatalog.Moment.LOAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gluesmith.io.sink.FollowUp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.spark.actions.SparkActions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills and other writers, at each commit that a run makes to its table. */
class PublisherTest {

    private static final String APPEND_AND_COPY = Lake.job(Lake.COLUMNS, "mode: append")
            + "  copy: {input: in, format: parquet, path: \"${data}/copy\", mode: append}\n";
    private static final String OVERWRITE =
            Lake.job("id INT, at TIMESTAMP", "mode: overwrite_partitions, partition_by: days(at)");

    private Lake lake;

    @BeforeEach
    void open(@TempDir Path root) {
        lake = new Lake(root);
    }

    private static void isKilled(Runnable run) {
        assertThat(Stream.iterate(catchThrowable(run::run), Objects::nonNull, Throwable::getCause))
                .hasAtLeastOneElementOfType(WatchedCatalog.Killed.class);
    }

    /** The commits create the table, write the staging branch and publish it. */
    @ParameterizedTest
    @CsvSource({"BEFORE_COMMIT, 1", "BEFORE_COMMIT, 2", "AFTER_COMMIT, 2", "BEFORE_COMMIT, 3", "AFTER_COMMIT, 3"})
    void aRerunAfterAKillAppendsOnce(WatchedCatalog.Moment moment, int commit) {
        lake.killAt(moment, commit);
        isKilled(() -> lake.run(APPEND_AND_COPY, "1,1,a"));

        lake.run(APPEND_AND_COPY, "1,1,a");

        assertThat(lake.rows()).isEqualTo(lake.jobs.rows("copy")).containsExactly("1,1,a");
        assertThat(lake.table().history()).hasSize(1);
        assertThat(lake.table().refs()).containsOnlyKeys("main");
    }

    @Test
    void aRerunKnowsItsCommitAfterTheSnapshotHasExpired() {
        lake.killAt(AFTER_COMMIT, 3);
        isKilled(() -> lake.write("mode: append", "1,1,a"));
        lake.sql("INSERT INTO t VALUES (2, 1, 'other')");
        lake.table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        lake.write("mode: append", "1,1,a");

        assertThat(lake.rows()).containsExactly("1,1,a", "2,1,other");
    }

    @Test
    void twoRunsThatFinishOneCommitAppendOnce() {
        lake.at(BEFORE_COMMIT, 3, () -> lake.write("mode: append", "1,1,a"));

        lake.write("mode: append", "1,1,a");

        assertThat(lake.rows()).containsExactly("1,1,a");
    }

    /** The commits reserve a column, stage the tombstone, stage the merge, and publish all three. */
    @Test
    void aMergeThatIsKilledAfterEachCommitStillEnds() {
        lake.sql("CREATE TABLE t AS SELECT * FROM VALUES (1, 1), (2, 1) AS (id, v)");
        Runnable merge =
                () -> lake.write("merge: {keys: id, latest_by: v, delete_when: note = 'gone'}", "1,2,gone", "2,2,b");
        for (int commits : List.of(1, 2, 3)) {
            lake.killAt(AFTER_COMMIT, commits);
            isKilled(merge);
            assertThat(lake.rows()).containsExactly("1,1", "2,1");
            assertThat(lake.table().refs()).doesNotContainKey(DeletedKeys.BRANCH);
        }
        lake.killAt(AFTER_COMMIT, 4);
        isKilled(merge);
        String merged = lake.version();

        merge.run();

        assertThat(lake.version()).isEqualTo(merged);
        assertThat(lake.rows()).containsExactly("2,2,b");
        assertThat(lake.table().refs()).containsOnlyKeys("main", DeletedKeys.BRANCH);
    }

    @Test
    void aJobThatReadsItsOwnTableSeesAKilledRunsRows() {
        String job = """
                sources:
                  new: {format: csv, path: "${data}/in.csv", withHeader: false, schema: id INT}
                  old: {format: iceberg, table: db.t, schema: id INT}
                steps:
                  unseen: {transform: Sql, input: [new, old], query: SELECT * FROM new EXCEPT SELECT * FROM old}
                sinks:
                  out: {input: unseen, format: iceberg, table: db.t, path: "${data}/lake/db/t", mode: append}
                """;
        lake.killAt(BEFORE_COMMIT, 3);
        isKilled(() -> lake.run(job, "1"));

        assertThatThrownBy(() -> lake.run(job, "1", "2")).hasMessageContaining("the input has changed");
        lake.run(job, "1", "2");

        assertThat(lake.rows()).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aMergeStartsOverWhenAnotherWriterIsFirst(int commit) {
        lake.sql("CREATE TABLE t AS SELECT 1 AS id, 1 AS v, 'a' AS note");
        lake.at(BEFORE_COMMIT, commit, () -> lake.sql("INSERT INTO t VALUES (2, 9, 'theirs'), (3, 1, 'theirs')"));

        lake.write("merge: {keys: id, latest_by: v}", "1,2,ours", "2,2,ours");

        assertThat(lake.rows()).containsExactly("1,2,ours", "2,9,theirs", "3,1,theirs");
    }

    @Test
    void anOverwriteGivesWayOnlyToChangesOfItsOwnPartitions() {
        lake.sql("CREATE TABLE t (id INT, at TIMESTAMP) PARTITIONED BY (days(at))");
        lake.at(LOAD, 2, () -> lake.sql("INSERT INTO t VALUES (1, TIMESTAMP'2027-01-01 23:00')"));
        assertThatThrownBy(() -> lake.run(OVERWRITE, "5,2027-01-01")).hasMessageContaining("No sink was changed");
        assertThat(lake.sql("SELECT id FROM t")).containsExactly("1");

        lake.at(BEFORE_COMMIT, 2, () -> {
            lake.sql("INSERT INTO t VALUES (2, TIMESTAMP'2027-01-02')");
            SparkActions.get(lake.jobs.spark())
                    .rewriteDataFiles(lake.table())
                    .option("rewrite-all", "true")
                    .execute();
        });
        lake.run(OVERWRITE, "5,2027-01-01");
        assertThat(lake.sql("SELECT id FROM t")).containsExactly("2", "5");
    }

    @Test
    void aConflictAfterTheCommitFailsOneRunAndKeepsItsRowsOnABranch() {
        String job = OVERWRITE + "  copy: {input: in, format: parquet, path: \"${data}/copy\", mode: overwrite}\n";
        lake.run(job, "4,2027-01-02");
        lake.at(BEFORE_COMMIT, 2, () -> lake.sql("INSERT INTO t VALUES (1, TIMESTAMP'2027-01-01')"));

        String message = catchThrowable(() -> lake.run(job, "5,2027-01-01")).getMessage();

        assertThat(message).contains("rows that the run would overwrite").doesNotContain("half-way");
        assertThat(lake.sql("SELECT id FROM t")).containsExactly("1", "4");
        assertThat(lake.jobs.rows("copy")).singleElement().asString().startsWith("5,");

        lake.run(job, "6,2027-01-03");
        expireSnapshots();

        assertThat(lake.sql("SELECT id FROM t")).containsExactly("1", "4", "6");
        assertThat(lake.table().refs()).containsOnlyKeys("main", message.replaceFirst(".*The branch (\\w+).*", "$1"));
        assertThat(lake.sql("SELECT id FROM t " + message.replaceFirst(".*(VERSION AS OF \\d+).*", "$1")))
                .containsExactly("4", "5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mode: append                    | true  | 1,1,null 2,1,null 3,1,ours
            merge: {keys: id, latest_by: v} | false | 1,1,null 3,1,ours
            mode: overwrite                 | false | 3,1,ours
            """)
    void committedRowsSurviveOrphanFileRemoval(String sink, boolean hasOtherWriter, String expectedRows) {
        lake.sql("CREATE TABLE t AS SELECT 1 AS id, 1 AS v");
        lake.killAt(BEFORE_COMMIT, 3);
        isKilled(() -> lake.write(sink, "3,1,ours"));
        if (hasOtherWriter) {
            lake.sql("INSERT INTO t VALUES (2, 1)");
        }
        expireSnapshots();
        deleteStagedParquetFiles();

        lake.write(sink, "3,1,ours");
        expireSnapshots();

        assertThat(lake.rows()).containsExactly(expectedRows.split(" "));
    }

    @Test
    void aRerunAfterAConflictWritesTheTable() {
        lake.at(BEFORE_COMMIT, 3, () -> lake.sql("INSERT INTO t VALUES (1, TIMESTAMP'2027-01-01')"));
        assertThatThrownBy(() -> lake.run(OVERWRITE, "5,2027-01-01")).hasMessageContaining("gluesmith_v1_conflict_");

        lake.run(OVERWRITE, "5,2027-01-01");

        assertThat(lake.sql("SELECT id FROM t")).containsExactly("5");
    }

    @Test
    void aMergeThatCannotBeRepeatedFailsOneRun() {
        String merge = "merge: {keys: id}";
        lake.killAt(BEFORE_COMMIT, 3);
        isKilled(() -> lake.write(merge, "1,1,ours"));
        lake.sql("INSERT INTO t VALUES (2, 1, 'theirs')");
        deleteStagedParquetFiles();

        assertThatThrownBy(() -> lake.write(merge, "3,1,next")).hasMessageContaining("gluesmith_v1_conflict_");
        lake.write(merge, "3,1,next");

        assertThat(lake.rows()).containsExactly("2,1,theirs", "3,1,next");
    }

    @Test
    void aConcurrentlyAddedColumnOfAnotherTypeFailsOneRun() {
        lake.sql("CREATE TABLE t AS SELECT 1 AS id, 1 AS v");
        lake.at(BEFORE_COMMIT, 3, () -> lake.sql("ALTER TABLE t ADD COLUMN note INT"));
        String message =
                catchThrowable(() -> lake.write("mode: append", "2,1,ours")).getMessage();

        lake.run(Lake.job("id INT, v INT, note INT", "mode: append"), "3,1,7");

        assertThat(lake.rows()).containsExactly("1,1,null", "3,1,7");
        assertThat(lake.sql("SELECT * FROM t " + message.replaceFirst(".*(VERSION AS OF \\d+).*", "$1")))
                .containsExactly("1,1,null", "2,1,ours");
    }

    @Test
    void aWriteThatIcebergRejectsFailsBeforeTheCommitAndDropsTheNewTable() {
        String job = APPEND_AND_COPY.replaceFirst("mode: append", "mode: append, partition_by: note");

        // The URL-encoded directory name exceeds the 255 bytes of a local file name.
        lake.refuses(() -> lake.run(job, "1,1,a", "2,1," + "港".repeat(40)), "Cannot write sink 'out'");
        assertThat(lake.version()).isEqualTo("none");

        lake.run(job, "3,1,b");
        assertThat(lake.rows()).isEqualTo(lake.jobs.rows("copy")).containsExactly("3,1,b");
    }

    @Test
    void aFailedMergeLeavesNoColumnBranchOrTombstone() {
        String merge = "merge: {keys: id, latest_by: v, delete_when: id = 2}";
        lake.write(merge, "1,1,a");

        assertThatThrownBy(
                        () -> lake.run(Lake.job(Lake.COLUMNS + ", __row_from_source INT", merge), "1,2,b,0", "2,2,b,0"))
                .hasMessageContainingAll("Cannot write sink 'out'", "__row_from_source");

        assertThat(lake.table().refs()).containsOnlyKeys("main");
        lake.write(merge, "3,1,c");
        assertThat(lake.rows()).containsExactly("1,1,a", "3,1,c");
    }

    private void expireSnapshots() {
        lake.table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    }

    /** As an orphan file removal that does not skip directories whose names start with an underscore. */
    private void deleteStagedParquetFiles() {
        try (Stream<Path> files = Files.walk(lake.jobs.folder().resolve("lake/db/t/_gluesmith"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet"))
                            .toList())
                    .isNotEmpty()
                    .allMatch(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aChangeFromANewerReleaseIsNotGuessedAt() {
        assertThatThrownBy(() -> TableChange.in(FollowUp.of("iceberg", Map.of("version", 3))))
                .hasMessageContaining("a newer Gluesmith");
    }
}
