package io.github.gluesmith.transform.collection;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.Map;

/** Picks one frame of a collection. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class SelectFromCollection extends GlueTransform<DynamicFrame> {

    private static final Argument<DynamicFrameCollection> DFC =
            Argument.required("dfc", DynamicFrameCollection.TYPE, "The collection.");
    private static final Argument<String> KEY = Argument.required("key", ValueType.TEXT, "The frame's key.");

    public SelectFromCollection() {
        super(Signature.of(
                        "Picks one frame of a collection, as the input step.key does.",
                        DynamicFrame.class,
                        "That frame.")
                .taking(DFC, KEY, TransformOptions.CONTEXT)
                .refusing("The collection has no such key."));
    }

    public static DynamicFrame apply(DynamicFrameCollection dfc, String key) {
        return new SelectFromCollection().apply(Map.of(DFC.name(), dfc, KEY.name(), key));
    }

    @Override
    protected DynamicFrame run(Step step) {
        return SparkMessages.explaining(
                step.position(KEY), "Cannot pick a frame", () -> step.get(DFC).select(step.get(KEY)));
    }
}
