package io.github.gluesmith.rows.errors;

import static io.github.gluesmith.rows.spark.Udfs.udf;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.reconcile.RowCountTag;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.rows.values.ExactOptions;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a step's input for which an expression reports a fault.
 *
 * <p>The main query only trips a wire at each fault, in a filter that Spark can neither prune nor move. If a sink has
 * read every row and the wire is whole, there are no errors. Otherwise they are counted in a query of their own, which
 * no retry or second reader can inflate.
 */
public final class ComputedRejects implements Rejects {

    /** The hidden column of an input that was stored together with its faults. The output doesn't have it. */
    public static final String STORED_FAULT = Rows.HIDDEN + "fault";

    private static final int LONGEST_VALUE = 200;

    private final Rows input;
    private final Column fault;
    private final LongAccumulator trips;
    private boolean everyRowWasSeen;
    private @Nullable Tally countedTally;

    /** Looks for {@code fault}, which is made by {@link #fault}, in rows that are the same each time they are read. */
    public ComputedRejects(Rows input, Column fault) {
        this.input = input;
        this.fault = fault;
        this.trips = input.data().sparkSession().sparkContext().longAccumulator();
    }

    /** A fault of {@code field} where {@code isFaulty}, with a reason such as "'x' is not a number." */
    public static Column fault(Column isFaulty, ColumnPath.Field field, String complaint) {
        return fault(isFaulty, lit(field.toString()), reason(field.column(), complaint + "."));
    }

    /** {@code value} in quotes and cut short if it is long, followed by {@code words}. */
    public static Column reason(Column value, String words) {
        return concat(lit("'"), substring(value.cast(DataTypes.StringType), 1, LONGEST_VALUE), lit("' " + words));
    }

    /** A struct of {@code column} and {@code reason} where {@code isFaulty}, otherwise null. */
    public static Column fault(Column isFaulty, Column column, Column reason) {
        return when(isFaulty, struct(column.cast(DataTypes.StringType).as("column"), reason.as("reason")));
    }

    /**
     * Keeps Spark from calling {@code function} once for a row's fault, and again for its value. It also declares that the
     * function depends only on its arguments, so its rows may be computed again in place of a checkpoint.
     */
    public static UserDefinedFunction once(UserDefinedFunction function) {
        return function.asNondeterministic().withName(Plans.WIRE);
    }

    /** The input without the faulty rows. */
    public Rows good() {
        return RowCountTag.tagRejection(input, watched(false), () -> tally().errors());
    }

    /** The whole input. */
    public Rows all() {
        return RowCountTag.tagRejection(input, watched(true), () -> 0);
    }

    @Override
    public Dataset<Row> records() {
        return input.data()
                .filter(fault.isNotNull())
                .select(
                        fault.getField("column").as("column"),
                        fault.getField("reason").as("reason"),
                        input.file().as("file"),
                        to_json(struct(input.columns()), ExactOptions.JSON).as("record"));
    }

    @Override
    public synchronized void noteFullyRead(Dataset<Row> result) {
        everyRowWasSeen = everyRowWasSeen || Plans.takesEveryRowThrough(result, wireId());
    }

    @Override
    public synchronized Tally tally() {
        if (everyRowWasSeen && trips.isZero()) {
            return Tally.CLEAN;
        }
        if (countedTally == null) {
            Row counts = input.data()
                    .select(fault.as("fault"))
                    .select(count(lit(1)), count("fault"))
                    .first();
            countedTally = new Tally(counts.getLong(0), counts.getLong(1));
        }
        return countedTally;
    }

    @Override
    public Optional<Example> example() {
        return records().drop("record").takeAsList(1).stream()
                .map(row -> new Example(row.getString(0), row.getString(1), row.getString(2)))
                .findFirst();
    }

    private Rows watched(boolean keepFaulty) {
        LongAccumulator wire = trips;
        UDF1<String, Boolean> trip = id -> {
            wire.add(1L);
            return keepFaulty;
        };
        // The id is an argument, as a name would be part of the generated code, which could then never be reused.
        Column tripped = udf(trip, DataTypes.BooleanType)
                .asNondeterministic()
                .withName(Plans.WIRE)
                .apply(lit(wireId()));
        return input.change(data -> data.filter(when(fault.isNotNull(), tripped).otherwise(true)))
                .change(data -> List.of(data.columns()).contains(STORED_FAULT) ? data.drop(STORED_FAULT) : data);
    }

    private String wireId() {
        return Long.toString(trips.id());
    }
}
