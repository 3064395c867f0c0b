package io.github.gluesmith.run.bind;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ValueType;
import java.util.List;

/** The keys that every step has, beside its transform's arguments. */
public final class StepKeys {

    public static final Argument<Node.Scalar> TRANSFORM = Argument.required(
            "transform",
            ValueType.SCALAR.writtenAs(Form.Plain.TRANSFORM),
            "The transform's name, as 'mvn glue:describe' lists it.");
    static final Argument<List<Input>> INPUT =
            Argument.required("input", Input.TYPE.list(), "The source or step to read, or a list of them.");

    static final Argument<Boolean> ALLOW_PARTIAL_JOIN = Argument.withDefault(
            "allow_partial_join",
            ValueType.BOOLEAN,
            "false",
            "Whether the step may join two incremental sources, though rows of different runs never match.");

    public static final List<Argument<?>> ALL = List.of(TRANSFORM, INPUT, ALLOW_PARTIAL_JOIN);

    private StepKeys() {}
}
