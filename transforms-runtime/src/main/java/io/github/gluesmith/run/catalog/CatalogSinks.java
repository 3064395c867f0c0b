package io.github.gluesmith.run.catalog;

import io.github.gluesmith.io.sink.FollowUp;
import io.github.gluesmith.io.table.TableFormat;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.spec.table.CatalogTable;
import io.github.gluesmith.spec.table.TableName;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Puts the sinks that write plain files for a table before the {@link Catalog}. Its refusals point at their {@code table}. */
public final class CatalogSinks {

    private CatalogSinks() {}

    public static boolean hasTable(Sink sink) {
        return sink.table().isPresent() && !(sink.format() instanceof TableFormat);
    }

    /** The rows of any sink, as {@link Catalog#guard} gives them if it has a table. */
    public static Dataset<Row> guarded(Sink sink, Dataset<Row> rows) {
        return hasTable(sink) ? ask(sink, catalog -> catalog.guard(sink, rows)) : rows;
    }

    /** See {@link Catalog#compare}. */
    public static void compare(Sink sink, Optional<String> location, Optional<StructType> columns, CatalogTable real) {
        ask(sink, catalog -> {
            catalog.compare(new Catalog.Output(real.name(), sink, location, columns), real);
            return real;
        });
    }

    /** See {@link Catalog#prepare}. */
    public static FollowUp prepare(
            Sink sink, ParameterValues parameters, String location, StructType columns, Collection<String> files) {
        TableName table = TableName.parse(parameters.expand(sink.table().orElseThrow()));
        return ask(
                sink,
                catalog -> catalog.prepare(
                        new Catalog.Output(table, sink, Optional.of(location), Optional.of(columns)), files));
    }

    private static <T> T ask(Sink sink, Function<Catalog, T> question) {
        Scalar table = sink.table().orElseThrow();
        return SparkMessages.explaining(
                table.position(),
                "Cannot write the table of sink '" + sink.name() + "'",
                () -> question.apply(Catalog.load()));
    }
}
