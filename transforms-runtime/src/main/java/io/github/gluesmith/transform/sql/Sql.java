package io.github.gluesmith.transform.sql;

import static java.util.stream.Collectors.groupingBy;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Runs a Spark SQL query over frames. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Sql extends GlueTransform<DynamicFrame> {

    private static final Argument<DynamicFrameCollection> FRAMES = Argument.required(
            "frames",
            DynamicFrameCollection.OF_ALL_INPUTS,
            "The tables, under their names. The input by_size.towns is the table towns, or `by_size.towns` in backticks.");
    private static final Argument<SqlText> QUERY =
            Argument.required("query", SqlText.TYPE, "One query in Spark SQL. A job's parameter is written :name.");

    public Sql() {
        super(Signature.of(
                        "Runs a Spark SQL query over its inputs.",
                        DynamicFrame.class,
                        "The query's rows, which have no order.")
                .taking(FRAMES, QUERY)
                .refusing("The text is no valid query, reads anything but the inputs, or gives two columns one name."));
    }

    /** Queries the frames under their own names. */
    public static DynamicFrame apply(String query, DynamicFrame... frames) {
        return new Sql().apply(Map.of(FRAMES.name(), List.of(frames), QUERY.name(), query));
    }

    @Override
    protected DynamicFrame run(Step step) {
        List<DynamicFrame> frames = step.get(FRAMES).values();
        Map<String, Long> shortNames = frames.stream()
                .collect(groupingBy(frame -> shortName(frame).toLowerCase(Locale.ROOT), Collectors.counting()));
        Map<String, Dataset<Row>> tables = new LinkedHashMap<>();
        for (DynamicFrame frame : frames) {
            Dataset<Row> table = SqlInputs.restrictPushdown(step, frame.rows()).visible();
            tables.put(frame.name(), table);
            if (shortNames.getOrDefault(shortName(frame).toLowerCase(Locale.ROOT), 0L) == 1) {
                tables.put(shortName(frame), table);
            }
        }
        Dataset<Row> result = step.get(QUERY).query(tables, step.context().parameters());
        Types.repeatedName(result.schema()).ifPresent(name -> {
            throw new ProblemException(
                    step.position(QUERY),
                    "The query gives two columns named '" + name + "'. Rename one with AS, or leave it out.");
        });
        return step.result(new Rows(result, Rows.Order.NONE));
    }

    private static String shortName(DynamicFrame frame) {
        return frame.name().substring(frame.name().indexOf('.') + 1);
    }
}
