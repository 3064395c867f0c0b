package io.github.gluesmith.io.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.TestSource;
import io.github.gluesmith.rows.errors.Rejects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextScanTest {

    private static final int ROWS = 30_000;

    @TempDir
    Path folder;

    @Test
    void aLargeFileIsSplitOnlyWhereThatIsSafe() {
        TestSource csv = new TestSource("csv", folder)
                .smallSplits()
                .schema("n BIGINT")
                .file("a.csv", "Title\r\n\r\nn,s\r\n" + lines(i -> i + ",é\r\n"));

        assertEveryRowInOrder(csv, false);
        assertEveryRowInOrder(csv.option("multiLine", false), true);
    }

    @Test
    void jsonLinesAreSplitByDefault() {
        assertEveryRowInOrder(
                new TestSource("json", folder).smallSplits().file("a.json", lines(i -> "{\"n\":" + i + "}\n")), true);
    }

    @Test
    void manySmallFilesShareFewTasks() {
        TestSource json = new TestSource("json", folder);
        IntStream.range(0, 200).forEach(i -> json.file(i + ".json", "{\"n\":1}"));

        Format.Scan scan = json.file("z.json", "{\"last\":true}").scan();
        Dataset<Row> rows = scan.rows().data();

        assertThat(scan.rows().schema().fieldNames()).containsExactly("n", "last");
        assertThat(scan.rejects().orElseThrow().tally().rows()).isEqualTo(201);
        assertThat(rows.count()).isEqualTo(201);
        assertThat(rows.rdd().getNumPartitions()).isLessThan(5);
    }

    @Test
    void anyFullPassCountsEveryErrorOnce() throws IOException {
        Format.Scan scan = withErrors().scan();
        Dataset<Row> pruned = scan.rows().data().select("k");

        assertThat(pruned.union(pruned).count()).isEqualTo(2 * (ROWS - 30));
        Files.delete(folder.resolve("a.csv"));

        Rejects.Tally tally = scan.rejects().orElseThrow().tally();
        assertThat(tally).extracting(Rejects.Tally::rows, Rejects.Tally::errors).containsExactly((long) ROWS, 30L);
        assertThat(scan.rejects().orElseThrow().example().orElseThrow().reason())
                .isEqualTo("At line 1001: Cannot read 'bad' as INT.");
    }

    @Test
    void aPartialPassCountsNothing() {
        Format.Scan scan = withErrors().scan();

        scan.rows().data().first();

        assertThat(scan.rejects().orElseThrow().tally().errors()).isEqualTo(30);
        assertThat(scan.rows().data().select("k").count()).isEqualTo(ROWS - 30);
        assertThat(scan.rejects()
                        .orElseThrow()
                        .records()
                        .select("record")
                        .first()
                        .get(0))
                .isEqualTo("{\"k\":\"999\",\"n\":\"bad\"}");
    }

    @Test
    void aMissingValueBreaksNotNull() {
        TestSource csv =
                new TestSource("csv", folder).file("a.csv", "a,b\n1,\n2,x\n").schema("a INT, b STRING NOT NULL");

        assertThat(csv.scan().rows().data().select("a").collectAsList()).containsExactly(RowFactory.create(2));
        assertThat(csv.rejects().example().orElseThrow().column()).isEqualTo("b");
    }

    private TestSource withErrors() {
        return new TestSource("csv", folder)
                .smallSplits()
                .option("multiLine", false)
                .schema("k STRING, n INT")
                .file("a.csv", "k,n\n" + lines(i -> i + (i % 1000 == 999 ? ",bad\n" : ",1\n")));
    }

    private static String lines(Function<Integer, String> line) {
        return IntStream.range(0, ROWS).boxed().map(line).collect(joining());
    }

    private static void assertEveryRowInOrder(TestSource source, boolean inParallel) {
        assertThat(source.scan().rows().data().rdd().getNumPartitions() > 1).isEqualTo(inParallel);
        assertThat(source.rows().stream().map(row -> row.getLong(0)).toList())
                .isEqualTo(LongStream.range(0, ROWS).boxed().toList());
        assertThat(source.rejects().tally().errors()).isZero();
    }
}
