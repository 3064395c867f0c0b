package io.github.gluesmith.extension.iceberg;

import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.table.Locations;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.aws.glue.GlueCatalog;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.util.LocationUtil;
import org.apache.spark.sql.SparkSession;

/**
 * A table's place in a catalog.
 *
 * @param needsDatabase whether the database must be there before the table is
 */
record CatalogEntry(Catalog catalog, TableName name, boolean needsDatabase) {

    /** Users lead it elsewhere through Iceberg's usual settings, below {@code spark.sql.catalog.gluesmith}. */
    private static final String CATALOG = "gluesmith";

    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w-]+\\.[\\w-]+");

    /** In the session's catalog, which is the Data Catalog unless the session says otherwise. */
    static CatalogEntry inSession(SparkSession spark, TableName name) {
        if (!PLAIN_NAME.matcher(name.toString()).matches()) {
            throw new ProblemException("Invalid Iceberg table " + Hints.quote(name.toString())
                    + ". Use only letters, digits, '_' and '-' in the names of its database and itself.");
        }
        boolean isChosen = Stream.of("type", "catalog-impl")
                .anyMatch(key -> spark.conf().contains(SparkNames.setting(CATALOG, key)));
        // Iceberg's own check would refuse the '-' that many databases have.
        Map<String, String> defaults =
                isChosen ? Map.of() : Map.of("type", "glue", "glue.skip-name-validation", "true");
        return new CatalogEntry(SparkNames.catalog(spark, CATALOG, defaults), name, true);
    }

    static CatalogEntry in(Folder warehouse, SparkSession spark, TableName name) {
        return new CatalogEntry(
                new HadoopCatalog(spark.sparkContext().hadoopConfiguration(), warehouse.toString()), name, false);
    }

    /** The table as it is now, if it exists. */
    Optional<Table> load() {
        try {
            return Optional.of(catalog.loadTable(identifier()));
        } catch (NoSuchIcebergTableException e) {
            throw name.notIceberg();
        } catch (NoSuchTableException e) {
            return Optional.empty();
        }
    }

    /** Creates an empty table with the columns and partitioning of {@code change}. */
    Table create(TableChange change, Folder location) {
        Schema schema = TableColumns.schemaFor(change.columns());
        List<ColumnPath> partitionBy = change.partitionBy().stream()
                .map(text -> ColumnPath.parse(Node.Scalar.of(text)))
                .toList();
        PartitionSpec partitions = Partitioning.of(partitionBy, schema, name.toString());
        Catalog.TableBuilder table = catalog.buildTable(identifier(), schema).withPartitionSpec(partitions);
        if (catalog instanceof HadoopCatalog) {
            // It has one place for the table, and takes no other spelling of it.
            return table.create();
        }
        // Athena knows only s3://.
        String spelt = catalog instanceof GlueCatalog ? Locations.spelling(location.toString()) : location.toString();
        return table.withLocation(LocationUtil.stripTrailingSlash(spelt)).create();
    }

    /** Drops a table that {@link #create} made, with its files. The commit log in {@code location} is kept. */
    void dropTable(Folder location) {
        // HadoopCatalog would delete all of the location. Its tables are defined by their metadata directory alone.
        if (!(catalog instanceof HadoopCatalog)) {
            catalog.dropTable(identifier(), false);
        }
        location.child("metadata").delete();
        // Last, because a concurrent run can commit these files for as long as the table exists.
        location.child("data").delete();
    }

    void requireCreatable(Folder location) {
        if (needsDatabase
                && catalog instanceof SupportsNamespaces databases
                && !databases.namespaceExists(Namespace.of(name.database()))) {
            throw new ProblemException("Cannot find the database '" + name.database() + "' for the table " + name
                    + ". Create it, or check its name and the catalog's region and account.");
        }
        if (catalog instanceof HadoopCatalog) {
            // A transaction that is never committed writes nothing.
            requireAt(
                    catalog.newCreateTableTransaction(identifier(), new Schema())
                            .table(),
                    location);
        }
        if (!location.dataFiles().isEmpty()) {
            throw new ProblemException("Cannot create the table " + name + " at " + location
                    + ", which holds other files that the table's upkeep would delete. Give it an empty folder.");
        }
    }

    /** Runs take turns at the sink's path, so all that write a table must name the same one. */
    void requireAt(Table table, Folder location) {
        name.requireAt(new Path(table.location()).toString(), location.toString());
    }

    private TableIdentifier identifier() {
        return TableIdentifier.of(name.database(), name.table());
    }
}
