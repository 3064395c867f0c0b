package io.github.gluesmith.transform;

import io.github.gluesmith.rows.errors.Thresholds;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The trailing arguments that Glue's transforms share. Start from {@link #DEFAULTS}.
 *
 * @param transformationCtx names the step in error records, outside a job file
 * @param info text for the step's error records
 */
public record TransformOptions(String transformationCtx, String info, Thresholds thresholds) {

    public static final TransformOptions DEFAULTS = new TransformOptions("", "", Thresholds.UNSET);

    private static final ValueType<Long> THRESHOLD = ValueType.wholeNumber(-1, Long.MAX_VALUE);

    /** The one option of a transform that takes no thresholds in Glue. */
    public static final Argument<String> CONTEXT = Argument.withDefault(
            "transformation_ctx", ValueType.TEXT, "", "A name for this step in error records, outside a job file.");

    private static final Argument<String> INFO =
            Argument.withDefault("info", ValueType.TEXT, "", "Text to attach to this step's error records.");
    private static final Argument<Long> STAGE = Argument.withDefault(
            "stageThreshold", THRESHOLD, "0", "The most error records of this step. 0 is not set, -1 is no limit.");
    private static final Argument<Long> TOTAL = Argument.withDefault(
            "totalThreshold",
            THRESHOLD,
            "0",
            "The most error records of this step and all before it. 0 is not set, -1 is no limit.");
    private static final Argument<Double> RATE = Argument.withDefault(
            "max_error_rate",
            ValueType.number(0, 1),
            "0",
            "The largest share of this step's rows that may be error records. 0 is not set.");

    /** The declarations of these options, for a transform or source that takes them. */
    public static final List<Argument<?>> ARGUMENTS = List.of(CONTEXT, INFO, STAGE, TOTAL, RATE);

    /** The names of the options that tolerate errors. */
    public static final List<String> THRESHOLD_NAMES = List.of(STAGE.name(), TOTAL.name(), RATE.name());

    /** The options among {@code arguments}, or their defaults where the transform takes none. */
    public static TransformOptions from(Arguments arguments) {
        return new TransformOptions(
                arguments.find(CONTEXT).orElse(""),
                arguments.find(INFO).orElse(""),
                new Thresholds(
                        arguments.find(STAGE).orElse(0L),
                        arguments.find(TOTAL).orElse(0L),
                        arguments.find(RATE).orElse(0.0)));
    }

    public TransformOptions withTransformationCtx(String name) {
        return new TransformOptions(name, info, thresholds);
    }

    public TransformOptions withInfo(String text) {
        return new TransformOptions(transformationCtx, text, thresholds);
    }

    public TransformOptions withStageThreshold(long errors) {
        return with(new Thresholds(errors, thresholds.total(), thresholds.rate()));
    }

    public TransformOptions withTotalThreshold(long errors) {
        return with(new Thresholds(thresholds.stage(), errors, thresholds.rate()));
    }

    public TransformOptions withMaxErrorRate(double share) {
        return with(new Thresholds(thresholds.stage(), thresholds.total(), share));
    }

    /** {@code arguments} with these options added, ready for {@link GlueTransform#apply(Map)}. */
    public Map<String, Object> addTo(Map<String, ?> arguments) {
        Map<String, Object> all = new LinkedHashMap<>(arguments);
        all.put(CONTEXT.name(), transformationCtx);
        all.put(INFO.name(), info);
        all.put(STAGE.name(), thresholds.stage());
        all.put(TOTAL.name(), thresholds.total());
        all.put(RATE.name(), thresholds.rate());
        return all;
    }

    private TransformOptions with(Thresholds changed) {
        return new TransformOptions(transformationCtx, info, changed);
    }
}
