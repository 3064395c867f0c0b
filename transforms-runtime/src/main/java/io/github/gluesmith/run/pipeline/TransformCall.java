package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Node.Scalar;

/** The transform that a step applies to its rows. For MapToCollection and FlatMap, that is the nested one. */
record TransformCall(String transform, Mapping arguments) {
    static TransformCall of(StepCall step) {
        Mapping given = step.arguments();
        if (given.get("callable").orElse(null) instanceof Mapping callable
                && callable.get("transform").orElse(null) instanceof Scalar name) {
            return new TransformCall(name.text(), callable);
        } else if (given.get("BaseTransform").orElse(null) instanceof Scalar name
                && given.get("base_kwargs").orElse(null) instanceof Mapping nested) {
            return new TransformCall(name.text(), nested);
        }
        return new TransformCall(step.transform().name(), given);
    }
}
