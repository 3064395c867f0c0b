package io.github.gluesmith.transform;

import static org.apache.spark.sql.functions.col;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ComputedRejects;
import io.github.gluesmith.rows.errors.ErrorStage;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.rows.errors.Rejects;
import io.github.gluesmith.rows.spark.Plans;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Position;
import java.util.Optional;
import org.apache.spark.sql.Column;

/** One use of a transform: its arguments, its surroundings, and the ways to make its result. */
public final class Step {

    private final String name;
    private final Signature<?> signature;
    private final Arguments arguments;
    private final StepContext context;
    private final TransformOptions options;

    Step(String transform, Signature<?> signature, Arguments arguments, StepContext context) {
        this.signature = signature;
        this.arguments = arguments;
        this.context = context;
        this.options = TransformOptions.from(arguments);
        this.name = context.stepName()
                .orElse(options.transformationCtx().isEmpty() ? transform : options.transformationCtx());
    }

    /** The value of an argument that is required or has a default. */
    public <T> T get(Argument<T> argument) {
        return arguments.get(argument);
    }

    public <T> Optional<T> find(Argument<T> argument) {
        return arguments.find(argument);
    }

    /** All of them, for options that are read as a group. */
    public Arguments arguments() {
        return arguments;
    }

    /** Where to report a problem with the argument. */
    public Position position(Argument<?> argument) {
        return arguments.position(argument);
    }

    public StepContext context() {
        return context;
    }

    /** A frame of {@code rows} that carries on the inputs' error records. */
    public DynamicFrame result(Rows rows) {
        return DynamicFrame.of(name, rows, errorTrail(Optional.empty()));
    }

    /** A frame of {@code rows}, usually made from {@link ComputedRejects#good()}, with this step's error records. */
    public DynamicFrame result(Rows rows, Rejects rejects) {
        return DynamicFrame.of(name, rows, errorTrail(Optional.of(rejects)));
    }

    /** The rows for which {@code fault} is not null, as this step's error records. See {@link ComputedRejects#fault}. */
    public ComputedRejects rejects(Rows rows, Column fault) {
        if (context.mayRead()) {
            Rows evaluated = rows.change(data -> data.withColumn(ComputedRejects.STORED_FAULT, fault));
            if (Plans.repeat(evaluated.data()) == Plans.Repeat.UNSTABLE) {
                // The rows and the error records must come from the same evaluation.
                return new ComputedRejects(context.share(evaluated), col(ComputedRejects.STORED_FAULT));
            }
        }
        return new ComputedRejects(rows, fault);
    }

    /** The inputs' error records, followed by this step's own. Frames of one result share one trail. */
    public ErrorTrail errorTrail(Optional<Rejects> rejects) {
        return inputsTrail()
                .then(new ErrorStage(name, context.position(), options.info(), options.thresholds(), rejects));
    }

    ErrorTrail inputsTrail() {
        return ErrorTrail.merge(signature.inputs().stream()
                .flatMap(input -> arguments.find(input).stream())
                .map(frames -> ((Frames) frames).errorTrail())
                .toList());
    }
}
