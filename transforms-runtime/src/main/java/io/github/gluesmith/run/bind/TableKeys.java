package io.github.gluesmith.run.bind;

import io.github.gluesmith.io.table.TableSample;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.job.Template;
import io.github.gluesmith.spec.state.IncrementalKeys;
import io.github.gluesmith.spec.table.SchemaFile;
import io.github.gluesmith.spec.table.TableName;
import java.util.List;
import java.util.stream.Stream;

/** The keys of sources and sinks that name a table of the Data Catalog. */
public final class TableKeys {

    public static final Argument<Scalar> TABLE = Argument.optional(
            "table",
            ValueType.SCALAR.map(TableKeys::checked).asTyped(),
            "The table in the Data Catalog, as database.table.");
    public static final Argument<SqlText> PREDICATE = Argument.optional(
            "push_down_predicate",
            SqlText.TYPE,
            "A Spark SQL condition on the partition keys. Only the partitions that meet it are read.");
    public static final Argument<Scalar> SCHEMA_FILE = Argument.optional(
            SchemaFile.KEY,
            ValueType.SCALAR.asTyped(),
            "The file in which glue:pull-schema saves the table's columns, from the module's folder.");

    private TableKeys() {}

    /** The further keys of a source that is a table of plain files. */
    static List<Argument<?>> ofFiles() {
        return Stream.of(List.<Argument<?>>of(PREDICATE), IncrementalKeys.ALL, new TableSample().readOptions())
                .flatMap(List::stream)
                .toList();
    }

    /** The one spelling of a {@code table}. Offline a parameter may have no value, and the name then stays as typed. */
    public static String nameOf(Scalar table, ParameterValues parameters) {
        return parameters.missingFrom(table).isEmpty()
                ? TableName.parse(parameters.expand(table)).toString()
                : table.text();
    }

    /** A name with parameters is checked once they have their values. */
    private static Scalar checked(Scalar table) {
        if (Template.parse(table).names().isEmpty()) {
            TableName.parse(table);
        }
        return table;
    }
}
