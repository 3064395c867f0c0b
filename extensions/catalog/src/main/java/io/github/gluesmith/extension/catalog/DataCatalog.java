package io.github.gluesmith.extension.catalog;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.catalog.Catalog;
import io.github.gluesmith.run.catalog.PartitionFilter;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.TableName;
import java.util.Collection;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import software.amazon.awssdk.services.glue.model.Table;

/** The Glue Data Catalog of the run's own account and region. */
@AutoService(Catalog.class)
public final class DataCatalog implements Catalog {

    @Override
    public Found lookUp(
            SparkSession spark, TableName name, Optional<StructType> declared, Optional<PartitionFilter> filter) {
        try (CatalogCalls calls = new CatalogCalls(name)) {
            Table table = calls.table().orElseThrow(name::notFound);
            return new TableListing(spark, Definitions.of(name, table), declared).lookUp(calls, filter);
        }
    }

    @Override
    public Dataset<Row> guard(Sink sink, Dataset<Row> rows) {
        return new SinkTable(sink).guard(rows);
    }

    @Override
    public void compare(Output output, CatalogTable real) {
        new TableFit(real, wanted(output)).require(output.sink().mode());
    }

    @Override
    public FollowUp prepare(Output output, Collection<String> files) {
        try (CatalogCalls calls = new CatalogCalls(output.table())) {
            Registration registration =
                    Registration.plan(calls, wanted(output), output.sink().mode(), files);
            if (registration.isNew() && registration.mode().keepsEarlierFiles()) {
                new ExistingCsvValidator(registration.table())
                        .validateFiles(SparkSession.active(), output.location().orElseThrow());
            }
            return registration.asFollowUp();
        }
    }

    private static CatalogTable wanted(Output output) {
        return new SinkTable(output.sink()).define(output.table(), output.location(), output.columns());
    }
}
