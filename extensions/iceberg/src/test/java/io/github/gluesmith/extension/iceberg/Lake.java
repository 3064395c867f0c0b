package io.github.gluesmith.extension.iceberg;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.run.TestJobs;
import io.github.gluesmith.run.pipeline.RunSummary;
import io.github.gluesmith.spec.ProblemException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.spark.sql.SparkSession;

/** Jobs that write the table db.t, and a second client of the same warehouse: stock Spark, under the name {@code t}. */
final class Lake {

    static final String COLUMNS = "id INT, v INT, note STRING";

    final TestJobs jobs;
    private final Path root;
    private String written;

    Lake(Path root) {
        this.root = root;
        this.jobs = new TestJobs(root);
        WatchedCatalog.watch(moment -> {});
        SparkSession.setActiveSession(jobs.spark());
        Map.of(
                        "gluesmith.catalog-impl", WatchedCatalog.class.getName(),
                        "gluesmith.warehouse", warehouse(),
                        "other", SparkCatalog.class.getName(),
                        "other.type", "hadoop",
                        "other.cache-enabled", "false",
                        "other.warehouse", warehouse())
                .forEach((key, value) -> jobs.spark().conf().set("spark.sql.catalog." + key, value));
        jobs.spark().conf().set("spark.sql.shuffle.partitions", "1");
        jobs.spark().conf().set("spark.sql.adaptive.enabled", "false");
        jobs.spark().conf().set("spark.sql.codegen.wholeStage", "false");
        jobs.write("lake/db/.keep", "");
        sql("USE other.db");
    }

    static String job(String columns, String sink) {
        return """
                sources:
                  in: {format: csv, path: "${data}/in.csv", withHeader: false, schema: "%s"}
                sinks:
                  out: {input: in, format: iceberg, table: db.t, path: "${data}/lake/db/t/", %s}
                """.formatted(columns, sink);
    }

    /** Runs a job whose sink has the keys {@code sink}, on lines of CSV with the usual {@link #COLUMNS}. */
    RunSummary write(String sink, String... lines) {
        return run(job(COLUMNS, sink), lines);
    }

    /** Leaves a file that has these lines already as it is, so that the run is a rerun. */
    RunSummary run(String job, String... lines) {
        String text = Stream.of(lines).map(line -> line + "\n").collect(joining());
        if (!text.equals(written)) {
            jobs.write("in.csv", text);
            written = text;
        }
        return jobs.run(job);
    }

    List<String> sql(String statement) {
        return jobs.spark().sql(statement).collectAsList().stream()
                .map(row -> row.mkString(","))
                .sorted()
                .toList();
    }

    List<String> rows() {
        return sql("SELECT * FROM t");
    }

    Table table() {
        return catalog().loadTable(TableIdentifier.of("db", "t"));
    }

    /** Changes with every commit to the table, also one that changes no row. */
    String version() {
        return catalog().tableExists(TableIdentifier.of("db", "t"))
                ? Operations.of(table()).current().metadataFileLocation()
                : "none";
    }

    /** Does {@code action} the {@code nth} time that a job gets to {@code moment}. */
    void at(WatchedCatalog.Moment moment, int nth, Runnable action) {
        AtomicInteger seen = new AtomicInteger();
        WatchedCatalog.watch(now -> {
            if (now == moment && seen.incrementAndGet() == nth) {
                action.run();
            }
        });
    }

    void killAt(WatchedCatalog.Moment moment, int nth) {
        at(moment, nth, () -> {
            throw new WatchedCatalog.Killed();
        });
    }

    /** Asserts that {@code run} fails with all of {@code words}, and commits nothing to the table. */
    void refuses(Runnable run, String... words) {
        String before = version();
        assertThatThrownBy(run::run).isInstanceOf(ProblemException.class).hasMessageContainingAll(words);
        assertThat(version()).isEqualTo(before);
    }

    private HadoopCatalog catalog() {
        return new HadoopCatalog(new Configuration(), warehouse());
    }

    private String warehouse() {
        return "file:" + root.resolve("lake");
    }
}
