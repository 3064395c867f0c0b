package io.github.gluesmith.benchmarks.transforms;

import io.github.gluesmith.benchmarks.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Generated Parquet files with a column for every transform to work on. Most columns have a few nulls. */
enum Input {
    SMALL(300, 1),
    LARGE(400_000, 4);

    private static final List<String> COLUMNS = List.of(
            "id",
            sometimes("concat('customer/', hex(pmod(xxhash64(id, 11), 120000)))", "key"),
            "pmod(xxhash64(id, 12), 30000) AS pop",
            sometimes("string(pmod(xxhash64(id, 13), 2000000000) - 1000000)", "digits"),
            sometimes("int(pmod(xxhash64(id, 14), 90))", "gappy"),
            sometimes("concat('un éclair AU café. table ', pmod(xxhash64(id, 15), 5000), '? yes')", "words"),
            sometimes("concat('(212) 736-', 1000 + pmod(xxhash64(id, 16), 9000))", "phone"),
            sometimes("string(date_add(DATE'1990-01-01', int(pmod(xxhash64(id, 17), 14000))))", "day"),
            sometimes("pmod(xxhash64(id, 18), 4294967296)", "ip_number"),
            sometimes("concat_ws('.', 192, pmod(xxhash64(id, 19), 256), id % 256, id % 251)", "ip"),
            sometimes("concat('{\"a\": ', xxhash64(id), ', \"b\": \"größe ', id % 9, '\"}')", "json"),
            sometimes("named_struct('w', id % 640, 'h', id % 480)", "box"),
            sometimes("sequence(id, id + id % 4)", "list"));

    private final long rows;
    private final int files;

    Input(long rows, int files) {
        this.rows = rows;
        this.files = files;
    }

    /** The table that Join reads beside the input. */
    static Dataset<Row> codes(SparkSession spark) {
        return spark.read().parquet(codesFolder());
    }

    static String codesFolder() {
        return Path.of("data", "codes").toAbsolutePath().toString();
    }

    String folder() {
        return Path.of("data", "transforms-" + rows).toAbsolutePath().toString();
    }

    /** The name of the {@link Project} whose samples these rows are. */
    String project() {
        return "transforms-" + name().toLowerCase(Locale.ROOT);
    }

    Dataset<Row> read(SparkSession spark) {
        return spark.read().parquet(folder());
    }

    /** Writes the files unless they are there. */
    void prepare(SparkSession spark) {
        spark.range(0, rows, 1, files)
                .selectExpr(COLUMNS.toArray(String[]::new))
                .write()
                .mode("ignore")
                .parquet(folder());
        spark.range(0, 20_000, 1, 1)
                .selectExpr("id AS code", "hex(id) AS label")
                .write()
                .mode("ignore")
                .parquet(codesFolder());
    }

    private static String sometimes(String value, String name) {
        return "if(pmod(xxhash64(id, '%2$s'), 30) = 0, NULL, %1$s) AS %2$s".formatted(value, name);
    }
}
