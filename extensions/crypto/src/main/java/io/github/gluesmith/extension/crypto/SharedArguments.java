package io.github.gluesmith.extension.crypto;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataType;

/** The arguments and checks that these transforms share. */
final class SharedArguments {

    static final Argument<DynamicFrame> FRAME =
            Argument.required("data_frame", DynamicFrame.TYPE, "The rows to work on.");
    static final Argument<List<ColumnPath>> COLUMNS =
            Argument.required("source_columns", ColumnPath.TYPE.list(), "The columns to work on.");
    static final Argument<Node> ENTITY_FILTER = Argument.optional(
            "entity_type_filter",
            ValueType.of("list", node -> {
                throw new ProblemException(
                        "Personal data inside free text is not looked for. Remove this, so that whole cells are protected.");
            }),
            "Refused: it needs Glue's own detection of personal data. Whole cells are protected.");

    private SharedArguments() {}

    /** The step's source columns, each of which must be of a type that {@code fits}. */
    static List<ColumnPath.Field> fields(Step step, Predicate<DataType> fits, String wanted) {
        DynamicFrame frame = step.get(FRAME);
        if (step.get(COLUMNS).isEmpty()) {
            throw new ProblemException(step.position(COLUMNS), "'source_columns' is empty. Name at least one column.");
        }
        Problems problems = new Problems();
        List<ColumnPath.Field> fields = new ArrayList<>();
        for (ColumnPath path : step.get(COLUMNS)) {
            problems.attempt(() -> path.resolve(frame.schema(), frame.name(), fits, wanted))
                    .ifPresent(field -> {
                        fields.stream()
                                .filter(earlier -> overlap(earlier.names(), field.names()))
                                .forEach(earlier -> problems.error(
                                        path.position(),
                                        "'" + field + "' overlaps '" + earlier + "'. Name each value once."));
                        fields.add(field);
                    });
        }
        problems.throwIfErrors();
        return fields;
    }

    /** The key that stands in for AWS's offline. Rows that it is used on are only made to look protected, so that is said. */
    static Optional<String> localKey(Step step) {
        if (step.context().localKey().isPresent()) {
            step.context()
                    .warn(
                            "Offline, this step uses the local key, which is no secret. A real run asks AWS for its key.");
        }
        return step.context().localKey();
    }

    private static boolean overlap(List<String> a, List<String> b) {
        int shared = Math.min(a.size(), b.size());
        return a.subList(0, shared).equals(b.subList(0, shared));
    }
}
