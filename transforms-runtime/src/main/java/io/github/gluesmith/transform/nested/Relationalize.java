package io.github.gluesmith.transform.nested;

import com.google.auto.service.AutoService;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.Map;
import java.util.Optional;

/**
 * Turns nested rows into flat tables that are linked by generated keys.
 *
 * <pre>{@code
 * var tables = Relationalize.apply(people, "people");   // people, people_friends
 * }</pre>
 */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class Relationalize extends GlueTransform<DynamicFrameCollection> {

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to flatten.");
    private static final Argument<String> STAGING_PATH = Argument.optional(
            "staging_path",
            ValueType.TEXT.asTyped(),
            "Not used, and taken so that Glue's calls carry over. Nothing is written there.");
    private static final Argument<String> NAME = Argument.withDefault(
            "name", ValueType.TEXT, "roottable", "The key of the root table, which starts the keys of the others.");
    private static final Argument<Node.Mapping> OPTIONS =
            Argument.optional("options", ValueType.MAPPING, "Not used, as in Glue.");

    public Relationalize() {
        super(Signature.of(
                        "Turns nested rows into flat tables that are linked by generated keys.",
                        DynamicFrameCollection.class,
                        "The root table, with structs flattened to dotted names, and a table <name>_<column> for each array or map "
                                + "at any depth. In the parent that column holds a key, or null for null. The child has that key as id, "
                                + "index from 0, <column>.key for a map, and <column>.val or <column>.val.<field>. Each run has its own "
                                + "keys, so tables can be appended to. A sink with ${key} in its path writes them all.")
                .taking(FRAME, STAGING_PATH, NAME, OPTIONS)
                .taking(TransformOptions.ARGUMENTS)
                .refusing("Two columns or tables would get the same name."));
    }

    public static DynamicFrameCollection apply(DynamicFrame frame, String name) {
        return apply(frame, name, TransformOptions.DEFAULTS);
    }

    public static DynamicFrameCollection apply(DynamicFrame frame, String name, TransformOptions options) {
        return new Relationalize().apply(options.addTo(Map.of(FRAME.name(), frame, NAME.name(), name)));
    }

    @Override
    protected DynamicFrameCollection run(Step step) {
        FlatTables tables = new FlatTables(step.get(NAME), step.context(), step.errorTrail(Optional.empty()));
        return DynamicFrameCollection.of(tables.of(step.get(FRAME).rows()));
    }
}
