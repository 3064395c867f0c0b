package io.github.gluesmith.plugin.tables;

import io.github.gluesmith.plugin.glue.GlueSettings;
import io.github.gluesmith.spec.table.CatalogTable;

/** What the catalog can tell of the table of an Iceberg sink. Its true columns are in Iceberg's own files. */
final class IcebergSink {
    private IcebergSink() {}

    /** Whether the job's Iceberg tables are in the account's Data Catalog, as they are unless its Spark is told otherwise. */
    static boolean usesDataCatalog(GlueSettings settings) {
        return !settings.hasSparkConf("spark.sql.catalog.gluesmith");
    }

    /** Refuses a {@code table} that a run would not write {@code sink} to. */
    static void requireFit(NamedTable sink, CatalogTable table) {
        if (!table.property("table_type").equalsIgnoreCase("iceberg")) {
            throw table.name().notIceberg();
        }
        if (!table.location().isEmpty()) {
            sink.path().ifPresent(path -> table.name().requireAt(table.location(), path));
        }
    }
}
