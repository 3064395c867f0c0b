package io.github.gluesmith.transform.nested;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.convert.Conversion;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.schema.Choices;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Flattens structs to columns with dotted names. */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class UnnestFrame extends GlueTransform<DynamicFrame> {

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to flatten.");

    public UnnestFrame() {
        super(Signature.of(
                        "Flattens structs, at any depth, to columns with dotted names.",
                        DynamicFrame.class,
                        "The same rows, with each struct's fields in its place; later steps name them in backticks, as in "
                                + "`address.city`. Arrays, maps and choices stay. The structs in an array get flat fields "
                                + "named <array>.val.<field>.")
                .taking(FRAME)
                .taking(TransformOptions.ARGUMENTS)
                .refusing("Two fields would get the same name."));
    }

    public static DynamicFrame apply(DynamicFrame frame) {
        return apply(frame, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, TransformOptions options) {
        return new UnnestFrame().apply(options.addTo(Map.of(FRAME.name(), frame)));
    }

    @Override
    protected DynamicFrame run(Step step) {
        Rows rows = step.get(FRAME).rows();
        return step.result(rows.select(
                flat(rows.schema(), "").stream().map(Derived::column).toList()));
    }

    private static List<Derived> flat(StructType struct, String prefix) {
        return Flattening.of(struct, prefix, inner -> !Choices.isChoice(inner)).stream()
                .map(field -> field.then(flatWithin(field.type(), field.name())))
                .toList();
    }

    private static Conversion flatWithin(DataType type, String name) {
        if (type instanceof ArrayType array) {
            return flatWithin(array.elementType(), name + Flattening.ELEMENT).forElements();
        } else if (type instanceof StructType struct && struct.fields().length > 0 && !Choices.isChoice(struct)) {
            return Conversion.ofFields(flat(struct, name + "."));
        }
        return Conversion.none(type);
    }
}
