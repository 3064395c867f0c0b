package io.github.gluesmith.io.text;

import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A planned source as Spark's DataSource V2 API sees it.
 *
 * @param readers makes the readers for the columns that a query uses
 */
record TextConnector(TextSource source, StructType all, Function<StructType, PartitionReaderFactory> readers)
        implements SupportsRead {

    /** Spark takes a provider only by its class name and with text for options, so the table goes round it. */
    private static final ThreadLocal<TextConnector> LOADING = new ThreadLocal<>();

    Dataset<Row> load(SparkSession spark) {
        LOADING.set(this);
        try {
            return spark.read().format(Provider.class.getName()).load();
        } finally {
            LOADING.remove();
        }
    }

    @Override
    public String name() {
        return "text files";
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 has no default for it.
    public StructType schema() {
        return all;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new SupportsPushDownRequiredColumns() {
            private StructType output = all;

            // Keeps whole columns, as a struct is checked whole in any case.
            @Override
            public void pruneColumns(StructType required) {
                output = new StructType(
                        Arrays.stream(required.fieldNames()).map(all::apply).toArray(StructField[]::new));
            }

            @Override
            public Scan build() {
                return new Pruned(TextConnector.this, output);
            }
        };
    }

    private record Pruned(TextConnector table, StructType readSchema)
            implements Batch, SupportsReportStatistics, Statistics {

        @Override
        public String description() {
            return table.name();
        }

        @Override
        public Batch toBatch() {
            return this;
        }

        @Override
        public InputPartition[] planInputPartitions() {
            return table.source().tasks().toArray(InputPartition[]::new);
        }

        @Override
        public PartitionReaderFactory createReaderFactory() {
            return table.readers().apply(readSchema);
        }

        @Override
        public Statistics estimateStatistics() {
            return this;
        }

        @Override
        public OptionalLong sizeInBytes() {
            return OptionalLong.of(table.source().bytes());
        }

        @Override
        public OptionalLong numRows() {
            return OptionalLong.empty();
        }
    }

    /** Public only because Spark makes one by reflection. */
    public static final class Provider implements TableProvider {

        @Override
        public StructType inferSchema(CaseInsensitiveStringMap options) {
            return LOADING.get().all();
        }

        @Override
        public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
            return LOADING.get();
        }
    }
}
