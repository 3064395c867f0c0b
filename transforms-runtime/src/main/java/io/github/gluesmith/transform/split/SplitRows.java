package io.github.gluesmith.transform.split;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.reconcile.RowCountTag;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import io.github.gluesmith.transform.support.TwoKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Splits a frame into the rows that meet every comparison, and the rest.
 *
 * <pre>{@code
 * var parts = SplitRows.apply(people, Map.of("age", Map.of(">", 10, "<", 20)), "teens", "others");
 * Dataset<Row> teens = parts.select("teens").toDF();
 * }</pre>
 */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class SplitRows extends GlueTransform<DynamicFrameCollection> {

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to split.");
    private static final Argument<Comparisons> COMPARISONS = Argument.required(
            "comparison_dict",
            Comparisons.TYPE,
            "For each column, a map from operator (=, !=, <, <=, >, >=) to constant. A null meets no comparison.");
    private static final TwoKeys KEYS =
            new TwoKeys("The key of the rows that meet every comparison.", "The key of all other rows.");

    public SplitRows() {
        super(Signature.of(
                        "Splits a frame into the rows that meet every comparison, and the rest.",
                        DynamicFrameCollection.class,
                        "The frames name1 and name2. Every input row is in exactly one.")
                .taking(FRAME, COMPARISONS, KEYS.first(), KEYS.second())
                .taking(TransformOptions.ARGUMENTS)
                .refusing("A column or operator is unknown, the dictionary is empty, the names are equal, "
                        + "or a constant can't be compared with its column.")
                .rejecting("Text that is compared with a number and is none makes an error record; "
                        + "its row also goes to name2."));
    }

    /** Splits under the keys "frame1" and "frame2". */
    public static DynamicFrameCollection apply(DynamicFrame frame, Map<String, ? extends Map<String, ?>> comparisons) {
        return new SplitRows().apply(Map.of(FRAME.name(), frame, COMPARISONS.name(), comparisons));
    }

    public static DynamicFrameCollection apply(
            DynamicFrame frame, Map<String, ? extends Map<String, ?>> comparisons, String name1, String name2) {
        return apply(frame, comparisons, name1, name2, TransformOptions.DEFAULTS);
    }

    public static DynamicFrameCollection apply(
            DynamicFrame frame,
            Map<String, ? extends Map<String, ?>> comparisons,
            String name1,
            String name2,
            TransformOptions options) {
        return new SplitRows()
                .apply(options.addTo(Map.of(
                        FRAME.name(),
                        frame,
                        COMPARISONS.name(),
                        comparisons,
                        KEYS.first().name(),
                        name1,
                        KEYS.second().name(),
                        name2)));
    }

    @Override
    public void check(Arguments arguments) {
        KEYS.check(arguments);
    }

    @Override
    public Optional<List<String>> keys(Arguments arguments) {
        return Optional.of(KEYS.in(arguments));
    }

    @Override
    protected DynamicFrameCollection run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        Condition condition = step.get(COMPARISONS).on(frame.rows(), frame.name());
        Rows input = step.context().share(frame.rows());
        Optional<ComputedRejects> rejects = condition.fault().map(fault -> step.rejects(input, fault));
        Rows rows = rejects.map(ComputedRejects::all).orElse(input);
        ErrorTrail errors = step.errorTrail(rejects.map(Rejects.class::cast));
        Rows matching = rows.change(data -> data.filter(condition.met()));
        Rows others = rows.change(data -> data.filter(condition.unmet()));
        RowCountTag.tagSplit(rows, matching, others);
        return DynamicFrameCollection.of(List.of(
                DynamicFrame.of(step.get(KEYS.first()), matching, errors),
                DynamicFrame.of(step.get(KEYS.second()), others, errors)));
    }
}
