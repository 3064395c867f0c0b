package io.github.gluesmith.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gluesmith.io.TestSource;
import io.github.gluesmith.run.pipeline.RunSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a sink accepts, given its earlier output. */
class EarlierOutputTest {

    private static final String COPY = """
            sources:
              in: {format: json, path: "${data}/in"}
            sinks:
              out: {input: in, format: parquet, path: "${data}/out", %s}
            """;

    private static final String RELATIONALIZE = """
            parameters: {data: {}, table: {default: orders}}
            sources:
              in: {format: json, path: "${data}/in"}
            steps:
              flat: {transform: Relationalize, input: in, name: "${table}"}
            sinks:
              out: {input: flat, format: parquet, path: "${data}/out/t_${key}/", mode: %s}
            """;

    private TestJobs jobs;

    @BeforeEach
    void createJobs(@TempDir Path directory) {
        jobs = new TestJobs(directory);
    }

    private RunSummary runOnJson(String job, String json, String... arguments) {
        jobs.write("in/a.json", json.replace('\'', '"'));
        return jobs.run(job, arguments);
    }

    @Test
    void appendsInt64TimestampsBesideInt96Files() throws IOException {
        jobs.spark()
                .newSession()
                .sql("SELECT TIMESTAMP'2020-01-01 00:00:00Z' t")
                .write()
                .parquet(jobs.folder() + "/out");
        List<String> earlier = jobs.dataFiles("out");
        runOnJson(
                COPY.formatted("mode: append").replace("json,", "json, schema: t TIMESTAMP,"),
                "{'t':'9999-12-31T00:00:00Z'}");
        for (String file : jobs.dataFiles("out")) {
            try (ParquetFileReader reader = ParquetFileReader.open(
                    HadoopInputFile.fromPath(new org.apache.hadoop.fs.Path(file), new Configuration()))) {
                assertThat(reader.getFileMetaData().getSchema().toString())
                        .contains(earlier.contains(file) ? "int96 t" : "int64 t (TIMESTAMP(MICROS,true))");
            }
        }
        assertThat(new TestSource("parquet", jobs.folder().resolve("out")).rows())
                .extracting(Row::mkString)
                .containsExactlyInAnyOrder("2020-01-01T00:00:00Z", "9999-12-31T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"a_$folder$, _$folder$", "a._COPYING_, ._COPYING_", "__HIVE_DEFAULT_PARTITION__, for null"})
    void refusesPartitionValuesThatReadersWouldLose(String value, String expected) {
        String job = COPY.formatted("mode: overwrite_all, partition_by: k");
        runOnJson(job, "{'id':1,'k':'a'}");
        assertThatThrownBy(() -> runOnJson(job, "{'id':2,'k':'" + value + "'}"))
                .hasMessageContainingAll("Cannot partition by 'k'", expected);
        assertThat(jobs.rows("out")).containsExactly("1,a");
    }

    @Test
    void refusesASecondSpellingOfAPartitionValue() {
        String job = COPY.formatted("mode: overwrite_partitions, partition_by: [k, m]");
        runOnJson(job, "{'id':1,'k':'a','m':10}");
        String fractions = "{'id':2,'k':'a','m':10}\n{'id':3,'k':'a','m':2.5}";
        assertThatThrownBy(() -> runOnJson(job, fractions))
                .hasMessageContainingAll("column 'm'", "'m=10.0'", "k=a/m=10,");
        assertThat(jobs.rows("out")).containsExactly("1,a,10");
        String typed = job.replace("json,", "json, schema: 'id BIGINT, k STRING, m DOUBLE',");
        jobs.run(typed.replace("overwrite_partitions", "overwrite_all"));
        jobs.run(typed);
        assertThat(jobs.rows("out")).containsExactly("2,a,10.0", "3,a,2.5");
    }

    @Test
    void refusesToEmptyASinkIfOneOfItsSourcesIsEmpty() {
        String job = """
                sources:
                  in: {format: json, path: "${data}/in", schema: id INT, stageThreshold: -1}
                  lookup: {format: csv, path: "${data}/lookup", schema: id INT}
                steps:
                  joined: {transform: Sql, input: [in, lookup], query: "SELECT id FROM in JOIN lookup USING (id)"}
                sinks:
                  out: {input: joined, format: parquet, path: "${data}/out", mode: overwrite}
                  bad: {input: in.errors, format: parquet, path: "${data}/bad", mode: overwrite}
                """;
        jobs.write("lookup/a.csv", "id\n1\n");
        runOnJson(job, "{'id':1}");
        assertThatThrownBy(() -> runOnJson(job, ""))
                .hasMessageContainingAll("Sink 'out'", "source 'in' has no rows", "allow_empty");
        assertThat(jobs.rows("out")).containsExactly("1");
        assertThat(jobs.run(job.replace("/out\",", "/out\", allow_empty: true,"))
                        .rows())
                .containsEntry("out", 0L);
        assertThat(runOnJson(job, "{'id':2}").rows()).containsEntry("out", 0L);
    }

    @Test
    void overwriteEmptiesOnlyItsOwnStaleKeys() {
        String job = RELATIONALIZE.formatted("overwrite");
        runOnJson(job, "{'id':1,'items':[7]}");
        jobs.run(job, "--table", "orders_old");
        jobs.write("out/t_notes.txt", "not a directory");
        assertThat(runOnJson(job, "{'id':2}").rows()).containsOnlyKeys("out/orders", "out/orders_items");
        assertThat(jobs.rows("out/t_orders_items")).isEmpty();
        assertThat(jobs.parquet("out/t_orders_items").columns()).containsExactly("id", "index", "items.val");
        assertThat(jobs.rows("out/t_orders_old_items")).hasSize(1);
    }

    @Test
    void inferredTypesYieldToThoseOfTheSink() {
        String job = COPY.formatted("mode: append");
        runOnJson(job, "{'items':[{'sku':'a','n':1.5}],'geo':{'x':1},'price':1.5}");
        runOnJson(job, "{'items':[],'geo':{},'price':2}");
        runOnJson(job, "{'items':null,'geo':null,'price':null}");
        runOnJson(job, "{'items':[{'sku':null,'n':3},null],'geo':{'x':null},'price':4}");
        List<String> expected = List.of(
                "{'items':[{'sku':'a','n':1.5}],'geo':{'x':1},'price':1.5}",
                "{'items':[],'geo':{'x':null},'price':2.0}",
                "{'items':null,'geo':null,'price':null}",
                "{'items':[{'sku':null,'n':3.0},null],'geo':{'x':null},'price':4.0}");
        for (String conflict : List.of("{'items':['a']}", "{'price':'1'}", "{'price':9007199254740993}")) {
            assertThatThrownBy(() -> runOnJson(job, conflict)).hasMessageContaining("in the sink's earlier files");
        }
        assertThat(new TestSource("parquet", jobs.folder().resolve("out")).json())
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void relationalizeAppendsRunsWithoutElements() {
        String job = RELATIONALIZE.formatted("append");
        for (String items : List.of("[]", "[{'sku':'a'}]", "[]", "null")) {
            runOnJson(job, "{'id':1,'items':" + items + "}");
        }
        assertThat(new TestSource("parquet", jobs.folder().resolve("out/t_orders")).rows())
                .hasSize(4);
        assertThat(new TestSource("parquet", jobs.folder().resolve("out/t_orders_items")).rows())
                .hasSize(1);
    }
}
