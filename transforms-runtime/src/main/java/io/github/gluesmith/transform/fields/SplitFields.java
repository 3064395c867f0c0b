package io.github.gluesmith.transform.fields;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.FieldPath;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ErrorTrail;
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

/** Splits a frame into the named fields, and the rest. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class SplitFields extends GlueTransform<DynamicFrameCollection> {

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to split.");
    private static final Argument<List<FieldPath>> PATHS = Selection.argument("The fields of the first frame.");
    private static final TwoKeys KEYS =
            new TwoKeys("The key of the frame with the named fields.", "The key of the frame with all others.");

    public SplitFields() {
        super(Signature.of(
                        "Splits a frame into the named fields, and the rest.",
                        DynamicFrameCollection.class,
                        "The frames name1 and name2, each with every row. No key is added to link them.")
                .taking(FRAME, PATHS, KEYS.first(), KEYS.second())
                .taking(TransformOptions.ARGUMENTS)
                .refusing("A field is unknown, or the names are equal."));
    }

    /** Splits under the keys "frame1" and "frame2". */
    public static DynamicFrameCollection apply(DynamicFrame frame, List<String> paths) {
        return new SplitFields().apply(Map.of(FRAME.name(), frame, PATHS.name(), paths));
    }

    public static DynamicFrameCollection apply(DynamicFrame frame, List<String> paths, String name1, String name2) {
        return apply(frame, paths, name1, name2, TransformOptions.DEFAULTS);
    }

    public static DynamicFrameCollection apply(
            DynamicFrame frame, List<String> paths, String name1, String name2, TransformOptions options) {
        return new SplitFields()
                .apply(options.addTo(Map.of(
                        FRAME.name(),
                        frame,
                        PATHS.name(),
                        paths,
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
        Selection named = Selection.of(step.get(PATHS), frame);
        Rows rows = step.context().share(frame.rows());
        ErrorTrail errors = step.errorTrail(Optional.empty());
        return DynamicFrameCollection.of(List.of(
                DynamicFrame.of(step.get(KEYS.first()), named.takeFrom(rows), errors),
                DynamicFrame.of(step.get(KEYS.second()), named.dropFrom(rows), errors)));
    }
}
