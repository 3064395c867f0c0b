package io.github.gluesmith.transform.sql;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.support.Attempts;
import io.github.gluesmith.transform.support.Rewrite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Makes one new row of each row. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Map extends GlueTransform<DynamicFrame> {

    private interface Mapper {
        DynamicFrame applyTo(DynamicFrame frame, Step step);
    }

    private record Assignment(ColumnPath target, SqlText value) {}

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to map.");
    private static final Argument<Mapper> F = Argument.required(
            "f",
            ValueType.of("dict", Map::mapper).asTyped(),
            "For each column to add or replace, a SQL expression over the input's columns, as in {total: price * qty}. "
                    + "From Java, also a MapFunction from Row to Row.");
    private static final Argument<StructType> SCHEMA = Argument.optional(
            "schema",
            SchemaText.TYPE,
            "The columns of the rows that a Java function returns, if they are not the input's.");

    public Map() {
        super(Signature.of(
                        "Makes one new row of each row.",
                        DynamicFrame.class,
                        "The input's rows. A replaced column keeps its place, and new ones come last.")
                .taking(FRAME, F, SCHEMA)
                .taking(TransformOptions.ARGUMENTS)
                .refusing("An expression is no valid SQL, looks at more than one row, or makes several.")
                .rejecting("A Java function that throws or returns null makes its row an error record. "
                        + "So does SQL that throws, if the step has a threshold."));
    }

    /** Adds or replaces columns. New ones come in the order of {@code expressions}. */
    public static DynamicFrame apply(DynamicFrame frame, java.util.Map<String, String> expressions) {
        return new Map().apply(java.util.Map.of(FRAME.name(), frame, F.name(), expressions));
    }

    /** Replaces each row with one of {@code schema}. */
    public static DynamicFrame apply(
            DynamicFrame frame, MapFunction<Row, Row> f, StructType schema, TransformOptions options) {
        return new Map()
                .apply(options.addTo(
                        java.util.Map.of(FRAME.name(), frame, F.name(), f, SCHEMA.name(), new Node.Opaque(schema))));
    }

    @Override
    protected DynamicFrame run(Step step) {
        return step.get(F).applyTo(step.get(FRAME), step);
    }

    private static Mapper mapper(Node node) {
        if (node instanceof Node.Opaque) {
            @SuppressWarnings("unchecked") // A function of another type fails on each row, with its cause.
            MapFunction<Row, Row> function =
                    ValueType.instanceOf(MapFunction.class).read(node);
            return (frame, step) -> call(function, frame, step);
        }
        List<Assignment> assignments = Problems.mapAll(
                ValueType.MAPPING.read(node).entries(),
                entry -> new Assignment(ColumnPath.parse(entry.key()), SqlText.TYPE.read(entry.value())));
        return (frame, step) -> assign(assignments, frame, step);
    }

    private static DynamicFrame call(MapFunction<Row, Row> function, DynamicFrame frame, Step step) {
        StructType schema = step.find(SCHEMA).orElse(frame.schema());
        return RowFunction.apply(
                step,
                frame.rows(),
                function,
                schema,
                (good, row) -> good.select(Arrays.stream(schema.fields())
                        .map(field -> row.getField(field.name()).as(field.name(), field.metadata()))
                        .toList()));
    }

    /** Every expression sees the input's columns, so their order doesn't matter. */
    private static DynamicFrame assign(List<Assignment> assignments, DynamicFrame frame, Step step) {
        if (step.find(SCHEMA).isPresent()) {
            throw new ProblemException(
                    step.position(SCHEMA), "'schema' is for a Java function. Remove it, and CAST in the SQL.");
        }
        Problems problems = new Problems();
        java.util.Map<String, Column> columns = new LinkedHashMap<>();
        Arrays.stream(frame.schema().fieldNames()).forEach(name -> columns.put(name, ColumnPath.column(name)));
        List<String> scratch = new ArrayList<>();
        boolean catchesErrors = Filter.hasThresholds(step);
        Attempts attempts = new Attempts();
        Rows rows = frame.rows();
        for (Assignment assignment : assignments) {
            String value = Rows.HIDDEN + "value" + scratch.size();
            scratch.add(value);
            Column assigned = catchesErrors
                    ? Rewrite.valueOf(col(value), lit(assignment.target().toString()), attempts)
                    : col(value);
            problems.check(() -> assign(columns, assignment.target(), assigned, frame));
            Rows soFar = rows;
            rows = problems.attempt(() -> catchesErrors
                            ? assignment
                                    .value()
                                    .computeCatchingErrors(
                                            soFar, value, step.context().parameters())
                            : assignment
                                    .value()
                                    .compute(soFar, value, step.context().parameters()))
                    .orElse(soFar);
        }
        problems.throwIfErrors();
        return attempts.result(
                step,
                rows,
                good -> good.select(columns.entrySet().stream()
                                .map(column -> column.getValue().as(column.getKey()))
                                .toList())
                        .change(data -> data.drop(scratch.toArray(String[]::new))));
    }

    private static void assign(
            java.util.Map<String, Column> columns, ColumnPath target, Column value, DynamicFrame frame) {
        List<String> names = target.names();
        if (names.size() == 1) {
            String name = columns.keySet().stream()
                    .filter(names.get(0)::equalsIgnoreCase)
                    .findFirst()
                    .orElseGet(() -> target.asNewColumn(frame.schema(), frame.name()));
            columns.put(name, value);
            return;
        }
        ColumnPath.Field parent = new ColumnPath(names.subList(0, names.size() - 1), target.position())
                .resolve(frame.schema(), frame.name());
        if (!(parent.type() instanceof StructType)) {
            throw new ProblemException(
                    target.position(),
                    "Cannot set '" + target + "': '" + parent + "' is "
                            + parent.type().sql() + ", not a struct.");
        }
        String below = new ColumnPath(names.subList(1, names.size()), target.position()).quoted();
        columns.computeIfPresent(parent.names().get(0), (name, struct) -> struct.withField(below, value));
    }
}
