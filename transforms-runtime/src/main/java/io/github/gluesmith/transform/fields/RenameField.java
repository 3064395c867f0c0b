package io.github.gluesmith.transform.fields;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.convert.GlueType;
import io.github.gluesmith.rows.convert.Reshape;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Gives a field another name, or moves it to another struct. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class RenameField extends GlueTransform<DynamicFrame> {

    private static final String MOVED = Rows.HIDDEN + "moved";

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows with the field.");
    private static final Argument<FieldPath> OLD =
            Argument.required("old_name", FieldPath.TYPE, "The field's full path, as in address.state.");
    private static final Argument<FieldPath> NEW = Argument.required(
            "new_name",
            FieldPath.TYPE,
            "Its new full path, as in address.state_code. Structs on the way are made if they are missing.");

    public RenameField() {
        super(
                Signature.of(
                                "Gives a field another name, or moves it to another struct.",
                                DynamicFrame.class,
                                "The input with that change. A renamed field keeps its place, and a moved one comes last.")
                        .taking(FRAME, OLD, NEW)
                        .taking(TransformOptions.ARGUMENTS)
                        .refusing(
                                "The field is unknown, the new name is taken, or the field would move into or out of an array."));
    }

    public static DynamicFrame apply(DynamicFrame frame, String oldName, String newName) {
        return apply(frame, oldName, newName, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, String oldName, String newName, TransformOptions options) {
        return new RenameField()
                .apply(options.addTo(Map.of(FRAME.name(), frame, OLD.name(), oldName, NEW.name(), newName)));
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        ColumnPath from = step.get(OLD).fields();
        ColumnPath to = step.get(NEW).fields();
        String path =
                new FieldPath(from, 0).resolve(frame.schema(), frame.name()).path();
        to.requireNotHidden();
        return step.result(SparkMessages.explaining(
                to.position(),
                "Cannot rename '" + from + "'",
                () -> parent(from).equalsIgnoreCase(parent(to))
                        ? Reshape.apply(
                                frame.rows(),
                                (at, field) -> List.of(at.equals(path) ? field.named(last(to.names())) : field))
                        : move(frame, from, path, to)));
    }

    private static Rows move(DynamicFrame frame, ColumnPath from, String path, ColumnPath to) {
        if (!path.equalsIgnoreCase(from.toString())) {
            throw new ProblemException(
                    to.position(),
                    "Cannot move '" + from
                            + "' out of its array. To rename it there, give its full new path, which starts with "
                            + parent(from) + ".");
        }
        Derived field = Derived.of(from.resolve(frame.schema(), frame.name()), frame.schema());
        Rows rest = new Selection(Set.of(path))
                .dropFrom(frame.rows().change(data -> data.withColumn(MOVED, field.column())));
        return rest.select(insert(rest.schema(), ColumnPath::column, to.names(), field.metadata(), to))
                .change(data -> data.drop(MOVED));
    }

    /** The fields of {@code struct}, with the moved value added at {@code names}. */
    private static List<Column> insert(
            StructType struct, Function<String, Column> child, List<String> names, Metadata metadata, ColumnPath to) {
        List<Column> fields = new ArrayList<>();
        boolean isInserted = false;
        for (StructField field : struct.fields()) {
            Column value = child.apply(field.name());
            if (field.name().equalsIgnoreCase(names.get(0))) {
                if (names.size() == 1 || !(field.dataType() instanceof StructType inner) || Choices.isChoice(inner)) {
                    throw new ProblemException(
                            to.position(),
                            "Cannot move the field to '" + to + "': '" + field.name() + "' is already there, as "
                                    + GlueType.describe(field.dataType())
                                    + ". Pick another name, or drop that field first.");
                }
                List<Column> within = insert(inner, value::getField, names.subList(1, names.size()), metadata, to);
                // A struct that is null must come to be for a value that moves into it.
                value = when(value.isNotNull().or(col(MOVED).isNotNull()), struct(within.toArray(Column[]::new)));
                isInserted = true;
            }
            fields.add(value.as(field.name(), field.metadata()));
        }
        if (!isInserted) {
            Column value = col(MOVED).as(last(names), metadata);
            for (int i = names.size() - 2; i >= 0; i--) {
                value = struct(value).as(names.get(i));
            }
            fields.add(value);
        }
        return fields;
    }

    private static String parent(ColumnPath path) {
        return new ColumnPath(path.names().subList(0, path.names().size() - 1), path.position()).toString();
    }

    private static String last(List<String> names) {
        return names.get(names.size() - 1);
    }
}
