package io.github.gluesmith.transform;

import io.github.gluesmith.rows.errors.ErrorThresholdException;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.spec.job.Extension;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The base of every transform. A subclass gives its {@link Signature} and implements {@link #run}; binding, validation
 * and metadata follow from the signature.
 *
 * @param <R> what the transform returns
 */
public abstract class GlueTransform<R extends Frames> {

    private final Signature<R> signature;

    protected GlueTransform(Signature<R> signature) {
        this.signature = signature;
    }

    /** Every transform on the class path, by name. */
    public static Map<String, GlueTransform<?>> all() {
        Map<String, GlueTransform<?>> transforms = new TreeMap<>();
        for (GlueTransform<?> transform : ServiceLoader.load(GlueTransform.class)) {
            GlueTransform<?> other = transforms.put(transform.name(), transform);
            if (other != null) {
                throw new ProblemException("Two transforms are named " + transform.name() + ": "
                        + other.getClass().getName() + " and "
                        + transform.getClass().getName() + ". Rename one.");
            }
        }
        return transforms;
    }

    /** The transform that a job file calls {@code name}, among {@code known}. */
    public static GlueTransform<?> named(Node.Scalar name, Map<String, GlueTransform<?>> known) {
        GlueTransform<?> transform = known.get(name.text());
        if (transform == null) {
            Set<String> names = new TreeSet<>(known.keySet());
            Extension.ALL.forEach(extension -> names.addAll(extension.transforms()));
            throw new ProblemException(
                    name.position(),
                    Extension.of(name.text())
                            .map(
                                    extension -> name.text() + " needs " + extension.artifactId()
                                            + ", which is fetched for a job "
                                            + "file that spells the name out. Otherwise declare it as a dependency of scope provided.")
                            .orElseGet(() ->
                                    "Unknown transform " + name.summary() + ". " + Hints.suggest(name.text(), names)));
        }
        return transform;
    }

    /**
     * Runs the transform with its arguments by name.
     *
     * @throws ProblemException before any row is read, if the arguments are wrong
     */
    public final R apply(Map<String, ?> arguments) {
        return apply(ValueType.MAPPING.read(Node.of(arguments)), StepContext.standalone());
    }

    /** Runs the transform as a step of a job. */
    public final R apply(Node.Mapping given, StepContext context) {
        Arguments arguments = Arguments.bind(name(), signature.arguments(), given);
        check(arguments);
        Step step = new Step(name(), signature, arguments, context);
        // Error records are never lost, even by a transform that makes its result with DynamicFrame.fromDF.
        UnaryOperator<DynamicFrame> carryOn = frame ->
                DynamicFrame.of(frame.name(), frame.rows(), frame.errorTrail().after(step.inputsTrail()));
        Frames result = run(step);
        return signature
                .returnType()
                .cast(
                        result instanceof DynamicFrameCollection many
                                ? many.map(carryOn)
                                : carryOn.apply((DynamicFrame) result));
    }

    /** The class's simple name, which is the value of {@code transform} in a job file. */
    public final String name() {
        return getClass().getSimpleName();
    }

    public final Signature<R> signature() {
        return signature;
    }

    public final List<Description.Arg> describeArgs() {
        return signature.arguments().stream()
                .map(argument -> new Description.Arg(
                        argument.name(),
                        argument.type().name(),
                        argument.description(),
                        argument.optional(),
                        argument.defaultValue().orElse(null)))
                .toList();
    }

    public final Description.Type describeReturn() {
        return new Description.Type(signature.returnType().getSimpleName(), signature.returns());
    }

    public final String describeTransform() {
        return signature.description();
    }

    public final List<Description.Type> describeErrors() {
        return Stream.concat(
                        Stream.of(new Description.Type(ProblemException.class.getSimpleName(), signature.refusals())),
                        signature.errorRecords().stream()
                                .map(cause -> new Description.Type(
                                        ErrorThresholdException.class.getSimpleName(),
                                        "There are more error records than the thresholds allow. " + cause)))
                .toList();
    }

    public final Description describe() {
        return new Description(new Description.Transform(
                name(), describeArgs(), describeReturn(), describeTransform(), describeErrors(), "internal"));
    }

    /**
     * Refuses arguments that are valid one by one but not together. Validation calls this before any frame exists, so
     * it must not ask for one.
     */
    public void check(Arguments arguments) {}

    /** The keys of the collection that these arguments lead to, where they are known before any frame exists. */
    public Optional<List<String>> keys(Arguments arguments) {
        return Optional.empty();
    }

    /** Builds the result. Validation calls this too, so it reads rows only if {@link StepContext#mayRead()}. */
    protected abstract R run(Step step);
}
