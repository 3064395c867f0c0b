package io.github.gluesmith.extension.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {

    private static final String MERGE = "merge: {keys: id, latest_by: v, delete_when: \"note = 'gone'\"}";

    private Lake lake;

    @BeforeEach
    void open(@TempDir Path root) {
        lake = new Lake(root);
    }

    @Test
    void theNewestRowOfEachKeyWinsInWhateverRunItComes() {
        lake.write(MERGE, "1,5,a", "1,4,x", "1,4,y", "2,5,b", "2,5,b", "3,5,c", "4,5,d", "5,5,e", "6,5,");
        assertThat(lake.rows()).containsExactly("1,5,a", "2,5,b", "3,5,c", "4,5,d", "5,5,e", "6,5,null");

        lake.write(MERGE, "1,4,older", "2,6,newer", "3,5,same age", "4,4,gone", "5,5,gone", "7,9,gone", "8,1,new");
        assertThat(lake.rows()).containsExactly("1,5,a", "2,6,newer", "3,5,same age", "4,5,d", "6,5,null", "8,1,new");
    }

    @Test
    void aLateRowDoesNotUndoADeleteButANewerOneDoes() {
        lake.sql("CREATE TABLE t (id INT NOT NULL, v INT, note STRING) PARTITIONED BY (note) "
                + "TBLPROPERTIES ('write.merge.mode' = 'merge-on-read')");
        lake.sql("INSERT INTO t VALUES (1, 1, 'a'), (9, 1, 'stays')");
        lake.write(MERGE, "1,5,gone", "2,5,gone", "3,5,gone");
        lake.table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        lake.write(MERGE, "1,4,late", "2,5,again", "3,6,back", "9,1,same age");

        assertThat(lake.rows()).containsExactly("3,6,back", "9,1,same age");
        assertThat(lake.sql("SELECT * FROM other.db.t.branch_" + DeletedKeys.BRANCH))
                .containsExactly("1,5,null", "2,5,null", "3,5,null");
    }

    @Test
    void aTombstoneHoldsNoValueOfARequiredColumn() {
        lake.sql("CREATE TABLE t (id INT, v INT, email STRING NOT NULL, born DATE NOT NULL, "
                + "card STRUCT<pin: DECIMAL(4) NOT NULL, bank: STRING> NOT NULL, tags ARRAY<STRING> NOT NULL, "
                + "extra MAP<STRING, INT> NOT NULL, photo BINARY NOT NULL, seen TIMESTAMP_NTZ NOT NULL) "
                + "PARTITIONED BY (email)");

        mergeQuery(
                "id, v, note AS email, DATE'1990-05-06' AS born, named_struct('pin', 1234BD, 'bank', note) AS card, "
                        + "array(note) AS tags, map(note, 1) AS extra, binary(note) AS photo, "
                        + "TIMESTAMP_NTZ'2027-01-01' AS seen",
                "merge: {keys: id, latest_by: v, delete_when: v > 0}",
                "7,2,ann@example.com");

        assertThat(lake.sql("SELECT to_json(struct(*)) FROM other.db.t.branch_" + DeletedKeys.BRANCH))
                .containsExactly("{\"id\":7,\"v\":2,\"email\":\"\",\"born\":\"1970-01-01\",\"card\":{\"pin\":0},"
                        + "\"tags\":[],\"extra\":{},\"photo\":\"\",\"seen\":\"1970-01-01T00:00:00.000\"}");
    }

    @Test
    void anUpdateKeepsTheStructFieldsThatItLacks() {
        lake.sql("CREATE TABLE t AS SELECT id, named_struct('lat', 1, 'alt', 2, 'fix', named_struct('age', 3, "
                + "'by', 'gps')) AS geo FROM VALUES (1), (2) AS (id)");

        mergeQuery(
                "id, IF(v > 0, named_struct('FIX', named_struct('age', v), 'lat', v, 'lon', v), NULL) AS geo",
                "merge: {keys: id}, allowMissingColumns: true",
                "1,9,a",
                "2,0,a",
                "3,8,a");

        assertThat(lake.rows()).containsExactly("1,[9,2,[9,gps],9]", "2,null", "3,[8,null,[8,null],8]");
    }

    private void mergeQuery(String selectList, String sink, String... lines) {
        String step = "steps:\n  shaped: {transform: Sql, input: in, query: \"SELECT " + selectList + " FROM `in`\"}\n";
        lake.run(Lake.job(Lake.COLUMNS, sink).replace("input: in", "input: shaped") + step, lines);
    }

    @Test
    void refusesRowsThatItCannotMatchOrOrder() {
        lake.refuses(
                () -> lake.write(MERGE, ",1,a", "1,,b", "2,,c"),
                "no value for 'id' in 1 row",
                "no value for 'v' in 2 rows");
        lake.refuses(
                () -> lake.write(MERGE, "1,1,a", "1,1,gone", "2,1,b"),
                "same key and the same v, for 1 key",
                "{\"id\":1}");
        lake.refuses(() -> lake.write("merge: {keys: id}", "1,1,a", "1,2,a"), "Say which is newer with 'latest_by'");
    }

    @Test
    void refusesToGuessTheAgeOfATablesRow() {
        lake.sql("CREATE TABLE t AS SELECT 1 AS id, 'a' AS note");
        lake.refuses(() -> lake.write(MERGE, "1,1,b"), "Cannot merge by 'v', which the rows in db.t don't have");

        lake.sql("ALTER TABLE t ADD COLUMN v INT");
        lake.refuses(() -> lake.write(MERGE, "1,1,b"), "{\"id\":1}", "as they have no v");
    }

    @Test
    void withoutLatestByTheRunsRowIsTheNewerAndMissingColumnsKeepTheirValues() {
        lake.sql("CREATE TABLE t AS SELECT * FROM VALUES (1, 9, 'a'), (2, 9, 'b') AS (id, v, note)");

        lake.run(
                Lake.job("ID INT, v INT", "merge: {keys: id, delete_when: v < 0}, allowMissingColumns: true"),
                "1,1",
                "2,-1",
                "3,1");

        assertThat(lake.rows()).containsExactly("1,1,a", "3,1,null");
    }

    @Test
    void namesAndParametersStayText() {
        String job = """
                parameters: {data: {}, mark: {default: "x' OR true --"}}
                sources:
                  in:
                    format: csv
                    path: ${data}/in.csv
                    withHeader: false
                    schema: "`k``; DROP TABLE t --` INT, `100%s` INT, `day.time` TIMESTAMP, `n 'x'` STRING"
                sinks:
                  out:
                    input: in
                    format: iceberg
                    table: db.t
                    path: ${data}/lake/db/t
                    merge:
                      keys: "`k``; DROP TABLE t --`"
                      latest_by: ["`day.time`", 100%s]
                      delete_when: "`n 'x'` = :mark"
                """;
        lake.run(job, "1,2,2027-01-01,a", "1,1,2027-01-01,b", "2,1,2027-01-01,c", "3,1,2027-01-01,d");
        lake.run(job, "1,9,2026-01-01,older", "2,2,2027-01-01,newer", "3,2,2027-01-01,x' OR true --");

        assertThat(lake.sql("SELECT `n 'x'` FROM t")).containsExactly("a", "newer");
    }

    @Test
    void mistakesShowBeforeAnyRowIsRead() {
        lake.refuses(
                () -> lake.write("merge: {keys: idd, latest_by: note, delete_when: v + 1}"),
                "job.yaml:4:",
                "Cannot find column 'idd'",
                "Cannot use 'note' of 'in', which is STRING",
                "'delete_when' gives INT");
        lake.refuses(() -> lake.write("merge: {keys: id}, mode: append"), "'merge' takes the place of 'mode'");
        lake.refuses(() -> lake.write("merge: {key: id}"), "Did you mean 'keys'?");
    }
}
