package io.github.gluesmith.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gluesmith.it.aws.TestAccount;
import io.github.gluesmith.it.aws.TestDatabase;
import io.github.gluesmith.plugin.aws.Aws;
import io.github.gluesmith.plugin.jobs.ModuleJobs;
import io.github.gluesmith.plugin.tables.TableCheck;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What plan and deploy find out about an Iceberg sink before a run is paid for. */
class IcebergSinkIT {
    @RegisterExtension
    final TestAccount account = new TestAccount();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DB.ice    | s3a://lake//ice | {} |
            DB.new    | s3://lake/new   | {} |
            DB.ice    | s3://lake/other | {} | is at s3://lake/ice, but the sink's path is s3://lake/other
            DB.files  | s3://lake/files | {} | is no Iceberg table
            nodb.ice  | s3://lake/ice   | {} | 'nodb'
            nodb.ice  | s3://lake/ice   | {spark_conf: {spark.sql.catalog.gluesmith.type: rest}} |
            """, quoteCharacter = '~')
    void refusesATableThatARunWould(String table, String path, String glue, String refusal) throws IOException {
        TestDatabase database = account.newDatabase();
        database.crawl("files", "s3://lake/files", List.of("id int"), List.of());
        database.crawl("ice", "s3://lake/ice", List.of("id int"), List.of());
        database.alter("ice", ice -> ice.parameters(Map.of("table_type", "ICEBERG")));
        String job = "sources: {a: {}}\nsinks: {b: {format: iceberg, table: %s, path: '%s'}}\nglue: %s"
                .formatted(table.replace("DB", database.name()), path, glue);
        ModuleJobs jobs = new ModuleJobs(Path.of(""), List.of(new JobFile("job.yaml", job)), Map.of(), Map.of());
        Problems problems = new Problems();

        try (Aws aws = account.connect()) {
            new TableCheck(jobs, aws, problems).run(version -> {
                throw new AssertionError("This needs no Spark");
            });
        }

        if (refusal == null) {
            assertThat(problems.all()).isEmpty();
        } else {
            assertThat(problems.all())
                    .singleElement()
                    .asString()
                    .startsWith("job.yaml:2:")
                    .contains(refusal);
        }
    }
}
