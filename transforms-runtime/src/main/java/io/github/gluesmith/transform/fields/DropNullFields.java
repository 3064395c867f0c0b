package io.github.gluesmith.transform.fields;

import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.exists;
import static org.apache.spark.sql.functions.lit;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.rows.schema.SchemaText;
import io.github.gluesmith.rows.schema.Types;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Removes the fields that are null in every row. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class DropNullFields extends GlueTransform<DynamicFrame> {

    /**
     * A field with no fields within it.
     *
     * @param isSet whether a row, or the struct that the field was found in, has a value there
     */
    private record Leaf(String path, DataType type, UnaryOperator<Column> isSet) {

        Leaf within(UnaryOperator<Column> outer) {
            return new Leaf(path, type, value -> isSet.apply(outer.apply(value)));
        }
    }

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to drop fields from.");
    private static final Argument<StructType> SCHEMA = Argument.optional(
            "schema",
            SchemaText.TYPE,
            "The fields that stay, in Spark DDL, so that every run gives the same ones. Without it, the rows are read once more to find them.");

    public DropNullFields() {
        super(Signature.of(
                        "Removes the fields that are null in every row, within structs and arrays of structs too.",
                        DynamicFrame.class,
                        "The input without those fields. A frame with no rows keeps all its fields.")
                .taking(FRAME, SCHEMA)
                .taking(TransformOptions.ARGUMENTS)
                .refusing("The schema has a field that the input lacks, or gives it another type.")
                .rejecting("With a schema, a row that has a value in any other field is an error record."));
    }

    public static DynamicFrame apply(DynamicFrame frame) {
        return apply(frame, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, TransformOptions options) {
        return new DropNullFields().apply(options.addTo(Map.of(FRAME.name(), frame)));
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        Map<String, Column> isSet = new LinkedHashMap<>();
        for (StructField field : frame.schema().fields()) {
            leaves(field, "")
                    .forEach(leaf -> isSet.put(leaf.path(), leaf.isSet().apply(ColumnPath.column(field.name()))));
        }
        if (step.find(SCHEMA).isPresent()) {
            isSet.keySet().removeAll(declared(step, frame));
            return dropExpected(step, frame.rows(), isSet);
        } else if (!step.context().mayRead()) {
            step.context().columnsDependOnRows("Give it a 'schema'");
            return step.result(frame.rows());
        }
        Rows rows = step.context().share(frame.rows());
        return step.result(new Selection(neverSet(rows, isSet)).dropFrom(rows));
    }

    private static Set<String> neverSet(Rows rows, Map<String, Column> isSet) {
        List<String> paths = List.copyOf(isSet.keySet());
        Row counts = rows.data()
                .select(Stream.concat(isSet.values().stream(), Stream.of(lit(true)))
                        .map(test -> count_if(test))
                        .toArray(Column[]::new))
                .first();
        return IntStream.range(0, paths.size())
                .filter(i -> counts.getLong(i) == 0 && counts.getLong(paths.size()) > 0)
                .mapToObj(paths::get)
                .collect(toSet());
    }

    private static DynamicFrame dropExpected(Step step, Rows rows, Map<String, Column> isSet) {
        if (isSet.isEmpty()) {
            return step.result(rows);
        }
        Column reason =
                lit("It has a value, which would be lost. Add the field to 'schema', or drop it with DropFields.");
        ComputedRejects rejects = step.rejects(
                rows,
                coalesce(isSet.entrySet().stream()
                        .map(field -> ComputedRejects.fault(field.getValue(), lit(field.getKey()), reason))
                        .toArray(Column[]::new)));
        return step.result(new Selection(isSet.keySet()).dropFrom(rejects.good()), rejects);
    }

    /** The paths of the schema's fields, as the input spells them. */
    private static Set<String> declared(Step step, DynamicFrame frame) {
        Problems problems = new Problems();
        Set<String> paths = new HashSet<>();
        Position position = step.position(SCHEMA);
        Arrays.stream(step.get(SCHEMA).fields())
                .flatMap(field -> leaves(field, ""))
                .forEach(leaf -> problems.check(() -> {
                    FieldPath.Found found = FieldPath.TYPE
                            .read(new Node.Scalar(leaf.path(), Node.Scalar.Kind.TEXT, position))
                            .resolve(frame.schema(), frame.name());
                    if (!Types.relaxed(found.type()).equals(Types.relaxed(leaf.type()))
                            || !found.path().equalsIgnoreCase(leaf.path())) {
                        problems.error(
                                position,
                                "The schema has '" + leaf.path() + "' as "
                                        + leaf.type().sql() + ", but '" + frame.name() + "' has '" + found.path()
                                        + "' as " + found.type().sql() + ". Mend the schema, or cast the field first.");
                    }
                    paths.add(found.path());
                }));
        problems.throwIfErrors();
        return paths;
    }

    private static Stream<Leaf> leaves(StructField field, String parent) {
        return leaves(field.dataType(), FieldPath.child(parent, field.name()));
    }

    private static Stream<Leaf> leaves(DataType type, String path) {
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields())
                    .flatMap(field ->
                            leaves(field, path).map(leaf -> leaf.within(value -> value.getField(field.name()))));
        } else if (type instanceof ArrayType array && Types.contains(array, StructType.class::isInstance)) {
            return leaves(array.elementType(), path + FieldPath.ELEMENTS)
                    .map(leaf -> new Leaf(leaf.path(), leaf.type(), value -> exists(value, leaf.isSet()::apply)));
        }
        return Stream.of(new Leaf(path, type, Column::isNotNull));
    }
}
