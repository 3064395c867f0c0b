package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.io.files.SourceFiles;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.JobBinder;
import io.github.gluesmith.run.catalog.CatalogSources;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import io.github.gluesmith.spec.job.JobReader;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableColumn;
import io.github.gluesmith.spec.table.TableSchema;
import io.github.gluesmith.transform.DynamicFrame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sources and sinks that name a table, as far as they go without the catalog. */
class OfflineTablesTest {

    private static final String SOURCE = "table: shop.orders, schema_file: orders.json";
    private static final String SINK = "{input: orders, format: csv, path: out}";

    @TempDir
    Path folder;

    private TestJobs jobs;

    @BeforeEach
    void pullSchema() throws IOException {
        jobs = new TestJobs(folder);
        jobs.write(
                "orders.json",
                SchemaFile.text(new TableSchema(
                        List.of(new TableColumn("ID", "bigint"), new TableColumn("zip", "varchar(5)")),
                        List.of(new TableColumn("month", "int")))));
    }

    @Test
    void theSchemaFileTypesTheSampleAndThePredicateFiltersIt() {
        jobs.write("sample/orders.csv", "month,zip,id\n9,01001,1\n10,01002,2\n");

        DynamicFrame orders = open(SOURCE + ", push_down_predicate: month > :after");

        assertThat(orders.toDF().schema().catalogString()).isEqualTo("struct<id:bigint,zip:string,month:int>");
        assertThat(orders.toDF().collectAsList()).map(row -> row.mkString(",")).containsExactly("2,01002,10");
    }

    @Test
    void aColumnThatTheSampleLacksIsNullAsInRealFiles() {
        jobs.write("sample/orders.csv", "month,id\n9,1\n");

        assertThat(open(SOURCE).toDF().collectAsList())
                .map(row -> row.mkString(","))
                .containsExactly("1,null,9");
        assertThatThrownBy(() -> open(SOURCE + ", allowMissingColumns: false")).hasMessageContaining("'zip'");
    }

    @Test
    void aFolderThatDoesNotPassIsNotRead() {
        jobs.write("sample/month=9/a.jsonl", "{\"id\": \"bad\"}");
        jobs.write("sample/month=10/a.jsonl", "{\"id\": 2}");

        assertThat(open(SOURCE + ", push_down_predicate: month > :after").toDF().count())
                .isEqualTo(1);
        assertThat(open(SOURCE + ", push_down_predicate: month > 12").toDF().count())
                .isZero();
    }

    @Test
    void aPredicateNamesOnlyPartitionKeys() {
        jobs.write("sample/orders.csv", "month,zip,id\n9,01001,1\n");

        assertThatThrownBy(() -> open(SOURCE + ", push_down_predicate: id > 1"))
                .hasMessageContainingAll("job.yaml:2:", "`id`", "only the partition keys: month int.")
                .hasMessageNotContaining(Rows.HIDDEN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format": 2}                                               | has a newer format
            <<<<<<< HEAD                                                | is not as Gluesmith writes it at line 1
            {"format": 1, "columns": {"a": "int"}}                      | is not as Gluesmith writes it
            {"format": 1, "columns": {"a": null}, "partition_keys": {}} | is not as Gluesmith writes it
            {"format": 1, "columns": {"a": "nt"}, "partition_keys": {}} | Cannot read the type 'nt' of column 'a'
            """)
    void refusesADamagedSchemaFile(String text, String why) {
        jobs.write("orders.json", text);

        assertThatThrownBy(() -> open(SOURCE)).hasMessageContainingAll("job.yaml:2:", "'orders.json'", why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table: orders                                             |                                          | Write database.table
            table: a.b, schema: a INT, schema_file: x                 |                                          | both 'schema' and 'schema_file'
            table: a.b, push_down_predicate: "m = ${after}"           |                                          | Write :after
            table: a.b, incremental: true, push_down_predicate: m > 1 |                                          | would miss a late file
            table: a.b                                                | path: "x/${run_date}", table: a.c        | a table has one location
            table: a.b                                                | path: "x/${key}", table: a.c             | a table has one location
            table: a.b                                                | path: x, table: A.D                      | name the same table
            """)
    void refusesWhatTheJobFileAloneShowsToBeWrong(String source, String sink, String why) {
        String sinks = sink == null
                ? "out: " + SINK
                : "a: {input: orders, format: csv, path: y, table: a.d}, b: {input: orders, format: csv, " + sink + "}";

        assertThatThrownBy(() -> bind(source, sinks)).hasMessageContaining(why);
    }

    private DynamicFrame open(String settings) {
        Job job = bind(settings, "out: " + SINK);
        Job.Source source = CatalogSources.offline(job.sources().get(0), job.parameters(), folder);
        Sources sources = new Sources(jobs.spark(), Optional.empty());
        sources.open(source, SourceFiles.list(new Configuration(), folder.resolve("sample")), source.where());
        return sources.frames().get("orders");
    }

    private static Job bind(String source, String sinks) {
        String yaml = "parameters: {after: {type: int, default: 9}}\nsources: {orders: {%s}}\nsinks: {%s}";
        Problems problems = new Problems();
        JobSpec spec = JobReader.read(new JobFile("job.yaml", yaml.formatted(source, sinks)), problems)
                .orElseThrow();
        Optional<Job> job = new JobBinder().bind(spec, ParameterValues.of(spec, Map.of(), problems), problems);
        problems.throwIfErrors();
        return job.orElseThrow();
    }
}
