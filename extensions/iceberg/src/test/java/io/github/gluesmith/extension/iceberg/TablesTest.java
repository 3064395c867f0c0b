package io.github.gluesmith.extension.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.nio.file.Path;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {

    private static final String READ = """
            sources:
              old: {format: iceberg, table: db.t%s}
            sinks:
              out: {input: old, format: parquet, path: "${data}/copy", mode: overwrite}
            """;

    private Lake lake;

    @BeforeEach
    void open(@TempDir Path root) {
        lake = new Lake(root);
    }

    @Test
    void eachModeKeepsWhatItShould() {
        assertThat(lake.write("partition_by: note", "1,1,a", "2,1,b").rows()).containsExactly(entry("out", 2L));
        lake.refuses(() -> lake.write("partition_by: note", "3,1,c"), "already holds data");

        lake.write("mode: append", "3,1,b", "4,1,");
        lake.write("mode: overwrite_partitions, partition_by: note", "5,1,b");
        assertThat(lake.rows()).containsExactly("1,1,a", "4,1,null", "5,1,b");

        lake.refuses(() -> lake.write("mode: overwrite", "6,1,a"), "could mean two things");
        lake.refuses(() -> lake.write("mode: overwrite_all"), "its sources have no rows");
        lake.write("mode: overwrite_all", "6,1,z");
        assertThat(lake.rows()).containsExactly("6,1,z");
        assertThat(lake.sql("SELECT count(*) FROM t VERSION AS OF "
                        + lake.table().history().get(0).snapshotId()))
                .containsExactly("2");
    }

    @Test
    void aWarehouseNeedsNoScheme(@TempDir Path root) {
        Lake plain = new Lake(root);
        plain.jobs
                .spark()
                .conf()
                .set(
                        "spark.sql.catalog.gluesmith.warehouse",
                        root.resolve("lake").toString());

        plain.write("mode: append", "1,1,a");
        plain.write("mode: append", "2,1,b");

        assertThat(plain.rows()).containsExactly("1,1,a", "2,1,b");
    }

    @Test
    void aPathThatTheWarehouseCannotGiveIsRefusedBeforeTheCommit() {
        String elsewhere = Lake.job(Lake.COLUMNS, "mode: append").replace("lake/db/t/", "elsewhere");

        lake.refuses(() -> lake.run(elsewhere, "1,1,a"), "The table db.t is at", "lake/db/t,", "Set 'path'");

        assertThat(lake.jobs.folder().resolve("elsewhere")).doesNotExist();
    }

    @Test
    void partitionsByTransformsAndKeepsToThem() {
        String columns = "id INT, at TIMESTAMP";
        lake.run(Lake.job(columns, "mode: append, partition_by: [days(at), \"bucket(4, ID)\"]"), "1,0001-01-01");
        assertThat(lake.table().spec().fields())
                .extracting(field -> field.transform().toString())
                .containsExactly("day", "bucket[4]");
        assertThat(lake.rows()).containsExactly("1,0001-01-01T00:00:00Z");

        lake.refuses(() -> lake.run(Lake.job(columns + ", at_day INT", "mode: append"), "1,2027-01-01,1"), "at_day");

        String monthly = Lake.job(columns, "mode: overwrite_partitions, partition_by: months(at)");
        lake.refuses(() -> lake.run(monthly), "[bucket(4, id), days(at)], but the sink says [months(at)]");
        lake.table()
                .updateSpec()
                .removeField("at_day")
                .removeField("id_bucket")
                .addField(Expressions.month("at"))
                .commit();
        lake.refuses(() -> lake.run(monthly), "files from an earlier partitioning");
        lake.refuses(() -> lake.write("partition_by: days(note)"), "Cannot partition by 'days(note)'");
        lake.refuses(() -> lake.write("partition_by: [bucket(4, id)]"), "need their quotes");
    }

    @Test
    void addsColumnsAndFieldsAndRefusesAllElse() {
        lake.sql("CREATE TABLE t (id BIGINT NOT NULL, box STRUCT<w: INT NOT NULL>, tags ARRAY<STRUCT<a: INT>>)");
        String job = """
                sources:
                  in: {format: csv, path: "${data}/in.csv", withHeader: false, schema: "n INT"}
                steps:
                  shaped: {transform: Sql, input: in, query: "SELECT %s FROM `in`"}
                sinks:
                  out: {input: shaped, format: iceberg, table: db.t, path: "${data}/lake/db/t", mode: append}
                """;
        String tags = "array(named_struct('b', 'x', 'a', tinyint(n))) AS tags";
        lake.refuses(
                () -> lake.run(job.formatted("string(n) AS id, named_struct('w', bigint(n)) AS box"), "1"),
                "'id' is STRING in the rows, but BIGINT",
                "'box.w' is BIGINT in the rows, but INT",
                "lack the column 'tags'");
        lake.refuses(
                () -> lake.run(
                        job.formatted("nullif(n, 1) AS id, named_struct('w', nullif(n, 1)) AS box, " + tags), "1"),
                "no value for 'id' in 1 row",
                "no value for 'box' in 1 row");
        lake.table().updateSchema().addColumn("u", Types.UUIDType.get()).commit();
        lake.refuses(() -> lake.run(job.formatted("'x' AS u")), "'u' of db.t, which is uuid");
        lake.sql("ALTER TABLE t DROP COLUMN u");
        lake.refuses(() -> lake.run(job.formatted("n AS _deleted")), "keeps the column name '_deleted'");
        lake.refuses(() -> lake.run(job.formatted("null AS id")), "Iceberg cannot hold column 'id'");

        lake.run(job.formatted("'new' AS extra, n AS ID, named_struct('h', 2, 'w', n) AS box, " + tags), "1");

        assertThat(lake.sql("SELECT to_json(struct(*)) FROM t"))
                .containsExactly(
                        "{\"id\":1,\"box\":{\"w\":1,\"h\":2},\"tags\":[{\"a\":1,\"b\":\"x\"}],\"extra\":\"new\"}");
    }

    @Test
    void aBrokenThresholdOrCheckChangesNoTable() {
        lake.refuses(() -> lake.write("mode: append", "1,x,a"), "1 error record");
        lake.refuses(() -> lake.write("mode: append, checks: [unique: id]", "1,1,a", "1,2,a"), "fails the check");
        assertThat(lake.version()).isEqualTo("none");
    }

    @Test
    void aTableIsWrittenOnlyWhereItIs() {
        String job = Lake.job(Lake.COLUMNS, "mode: append");
        lake.refuses(() -> lake.run(job.replace("db.t", "nodb.t"), "1,1,a"), "Cannot find the database 'nodb'");
        lake.refuses(() -> lake.run(job.replace("table: db.t,", "")), "Missing 'table' for sink 'out'");
        lake.refuses(() -> lake.run(job.replace("db.t", "db.a/b")), "Use only letters");

        lake.jobs.write("lake/db/used/old.parquet", "x");
        lake.refuses(() -> lake.run(job.replace("db.t", "db.used").replace("db/t", "db/used")), "holds other files");

        lake.sql("CREATE TABLE t (" + Lake.COLUMNS + ")");
        lake.refuses(() -> lake.run(job.replace("lake/db/t", "elsewhere")), "Set 'path' to the table's location");
    }

    @Test
    void aSourceHasTheTablesColumnsOrTheDeclaredOnes() {
        lake.refuses(() -> lake.jobs.run(READ.formatted(", schema: id INT")), "Cannot find the table db.t");
        lake.sql("CREATE TABLE t AS SELECT 1 AS id, 'a' AS old_name");
        lake.sql("ALTER TABLE t RENAME COLUMN old_name TO note");

        lake.jobs.run(READ.formatted(", schema: 'NOTE STRING, id BIGINT'"));
        assertThat(lake.jobs.parquet("copy").schema().toDDL()).isEqualTo("NOTE STRING,id BIGINT");
        assertThat(lake.jobs.rows("copy")).containsExactly("a,1");

        lake.refuses(() -> lake.jobs.run(READ.formatted("").replace("/copy", "/lake/db")), "overlaps source 'old'");
        lake.refuses(
                () -> lake.jobs.run(READ.formatted(", schema: 'nte STRING, id STRING'")),
                "Did you mean 'note'?",
                "is INT, but the source declares STRING");
    }

    @Test
    void aSourceStaysAsTheRunFoundIt() {
        lake.sql("CREATE TABLE t AS SELECT 1 AS id");
        lake.at(WatchedCatalog.Moment.LOAD, 2, () -> lake.sql("INSERT INTO t VALUES (2)"));

        lake.jobs.run(READ.formatted("")
                + "  also: {input: old, format: iceberg, table: db.u, path: \"${data}/lake/db/u\"}\n");

        assertThat(lake.rows()).containsExactly("1", "2");
        assertThat(lake.sql("SELECT * FROM u"))
                .isEqualTo(lake.jobs.rows("copy"))
                .containsExactly("1");
    }
}
