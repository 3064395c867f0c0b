package io.github.gluesmith.extension.iceberg;

import com.google.auto.service.AutoService;
import io.github.gluesmith.io.Format;
import io.github.gluesmith.io.FormatOptions;
import io.github.gluesmith.io.sink.Folder;
import io.github.gluesmith.io.table.OpenTable;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.io.table.TableWrite;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * {@code format: iceberg}. Every job of a bundle loads this class, also one that Glue gives no Iceberg, so it names none
 * of Iceberg's.
 */
@AutoService(Format.class)
public final class IcebergFormat implements TableFormat {

    static final String NAME = "iceberg";

    static final Argument<Merge> MERGE = Argument.optional(
            "merge", Merge.TYPE, "In place of a mode: insert, update and delete the table's rows by their keys.");
    static final Argument<Boolean> ALLOW_MISSING_COLUMNS = Argument.withDefault(
            FormatOptions.ALLOW_MISSING_COLUMNS.name(),
            ValueType.BOOLEAN,
            "false",
            "Whether the rows may lack columns of the table. Those are null in new rows, and a merge keeps their values.");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Argument<?>> writeOptions() {
        return List.of(MERGE, ALLOW_MISSING_COLUMNS);
    }

    @Override
    public boolean merges(Arguments options) {
        return options.isGiven(MERGE);
    }

    @Override
    public void check(TableWrite write) {
        requireIceberg();
        Problems problems = new Problems();
        problems.check(() -> Partitioning.of(
                write.partitionBy(), TableColumns.schemaFor(write.rows().schema()), write.frame()));
        write.options().find(MERGE).ifPresent(merge -> merge.check(write, problems));
        problems.throwIfErrors();
    }

    @Override
    public OpenTable open(SparkSession spark, TableName name) {
        requireIceberg();
        return new IcebergTable(spark, CatalogEntry.inSession(spark, name));
    }

    @Override
    public OpenTable openIn(Folder warehouse, SparkSession spark, TableName name) {
        return new IcebergTable(spark, CatalogEntry.in(warehouse, spark, name));
    }

    static void requireIceberg() {
        if (IcebergFormat.class.getResource("/org/apache/iceberg/spark/SparkCatalog.class") == null) {
            throw new ProblemException("Cannot find Iceberg on the class path. On Glue the job needs the argument "
                    + "--datalake-formats iceberg, which glue:deploy sets. Give spark-submit the jars "
                    + "iceberg-spark-runtime and iceberg-aws-bundle.");
        }
    }
}
