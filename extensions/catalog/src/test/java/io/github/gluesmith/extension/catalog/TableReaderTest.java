package io.github.gluesmith.extension.catalog;

import static io.github.gluesmith.extension.catalog.Tables.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.io.files.SourceFiles.SourceFile;
import io.github.gluesmith.run.TestJobs;
import io.github.gluesmith.run.catalog.SourceColumns;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.table.CatalogTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every file is in the folder day=1, and in a partition whose value for day is 7. */
class TableReaderTest {

    @TempDir
    Path folder;

    private TestJobs jobs;

    @BeforeEach
    void start() {
        jobs = new TestJobs(folder);
    }

    @Test
    void storedTypesThatConvertWithoutLossBecomeTheTables() {
        parquet("1 AS ID, TIMESTAMP_NTZ'2027-01-02 03:04:05' AS at, X'6869' AS note, named_struct('N', 1.5F) AS size");

        assertThat(read(table(
                        SerDe.PARQUET,
                        "id bigint; at timestamp; note string; size struct<n:double,m:int>; added date",
                        "day int",
                        "")))
                .containsExactly("1|2027-01-02T03:04:05Z|hi|[1.5,null]|null|7");
    }

    @Test
    void thePartitionsValueWinsOverAFolderOrColumnOfItsName() {
        parquet("1 AS id, 'other' AS day");
        assertThat(read(table(SerDe.PARQUET, "id int; day string", "day int", "")))
                .containsExactly("1|7");

        jobs = new TestJobs(folder.resolve("json"));
        jobs.write("day=1/a", "{\"Id\": 1, \"day\": \"other\"}");
        assertThat(read(table(SerDe.OPENX_JSON, "id int", "day int", ""))).containsExactly("1|7");
    }

    @Test
    void refusesFilesWithNoneOfTheColumns() {
        parquet("1 AS order_id");

        assertThatThrownBy(() -> read(table(SerDe.PARQUET, "id int", "day int", "")))
                .hasMessageContaining("has none of the table's columns, but order_id");
    }

    @Test
    void textIsReadByPositionAsAthenaDoes() {
        jobs.write("day=1/new", "Order No\tSize\tNote\n2\t\\N\t\"5 inch\n\t\t\n");
        jobs.write("day=1/old", "Order No\tSize\n1\t3\n");

        assertThat(read(table(
                        SerDe.LAZY_SIMPLE,
                        "id int; size int; note string",
                        "day int",
                        "field.delim=\t; skip.header.line.count=1")))
                .containsExactly("2|null|\"5 inch|7", "null|null|null|7", "1|3|null|7");
    }

    private void parquet(String columns) {
        jobs.spark()
                .sql("SELECT " + columns)
                .write()
                .parquet(folder.resolve("day=1").toString());
    }

    private List<String> read(CatalogTable table) {
        SourceFiles files = new SourceFiles(SourceFiles.list(new Configuration(), jobs.folder()).files().stream()
                .map(file -> new SourceFile(
                        file.path(), file.length(), file.modified(), Map.of(TableReader.carried(0), "7")))
                .toList());
        boolean isColumnar = SerDe.of(table.serDe()).orElseThrow().isColumnar();
        return new TableReader(TableLayout.of(table), table.schema(), isColumnar, () -> files)
                        .read(
                                jobs.spark(),
                                files,
                                Optional.of(SourceColumns.struct(table.schema().all())),
                                Arguments.bind("none", List.of(), Node.Mapping.empty(Position.NONE)))
                        .rows()
                        .visible()
                        .collectAsList()
                        .stream()
                        .map(row -> row.mkString("|"))
                        .toList();
    }
}
