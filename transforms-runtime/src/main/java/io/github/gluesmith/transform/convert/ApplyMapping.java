package io.github.gluesmith.transform.convert;

import com.google.auto.service.AutoService;
import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.rows.convert.Casts;
import io.github.gluesmith.rows.convert.Derived;
import io.github.gluesmith.rows.convert.GlueType;
import io.github.gluesmith.rows.values.Spellings;
import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import io.github.gluesmith.transform.Step;
import io.github.gluesmith.transform.TransformOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;

/**
 * Selects, renames and casts fields in one step.
 *
 * <pre>{@code
 * people.applyMapping(List.of(
 *         new Mapping("age", "string", "age", "int"),
 *         new Mapping("city", "string", "address.city", "string")));
 * }</pre>
 */
@AutoService(GlueTransform.class)
@SuppressWarnings("rawtypes") // A service type cannot be generic.
public final class ApplyMapping extends GlueTransform<DynamicFrame> {

    /** One field of the result. The types have Glue's names, such as "long", or are Spark DDL. */
    public record Mapping(String source, String sourceType, String target, String targetType) {}

    private record Rule(
            ColumnPath source, Optional<GlueType> sourceType, ColumnPath target, Optional<GlueType> targetType) {}

    private static final Argument<DynamicFrame> FRAME =
            Argument.required("frame", DynamicFrame.TYPE, "The rows to map.");
    private static final Argument<List<Rule>> MAPPINGS = Argument.required(
            "mappings",
            ValueType.of("list", ApplyMapping::rule).list().writtenAs(new Form.ListOf(new Form.ListOf(Form.TEXT))),
            "For each field of the result, [source, source type, target, target type], [source, target, target type] or "
                    + "[source, target]. A type has Glue's name or is Spark DDL. A dotted target builds a struct.");
    private static final Argument<Boolean> CASE_SENSITIVE = Argument.withDefault(
            "case_sensitive",
            ValueType.BOOLEAN,
            "false",
            "Whether a source must be written in its column's letter case.");

    public ApplyMapping() {
        super(Signature.of(
                        "Selects, renames and casts fields.",
                        DynamicFrame.class,
                        "The targets, in the order of the mappings. Fields that no mapping names are gone.")
                .taking(FRAME, MAPPINGS, CASE_SENSITIVE)
                .taking(TransformOptions.ARGUMENTS)
                .taking(Spellings.ARGUMENTS)
                .refusing(
                        "A source is unknown or has another type than the mapping says, two targets clash, or there is "
                                + "no cast between the types.")
                .rejecting(
                        "A value that the target type can't hold exactly makes its row an error record. Text is read as "
                                + "a source reads it, and blank text is null."));
    }

    public static DynamicFrame apply(DynamicFrame frame, List<Mapping> mappings) {
        return apply(frame, mappings, TransformOptions.DEFAULTS);
    }

    public static DynamicFrame apply(DynamicFrame frame, List<Mapping> mappings, TransformOptions options) {
        List<List<String>> tuples = mappings.stream()
                .map(mapping -> List.of(mapping.source(), mapping.sourceType(), mapping.target(), mapping.targetType()))
                .toList();
        return new ApplyMapping().apply(options.addTo(Map.of(FRAME.name(), frame, MAPPINGS.name(), tuples)));
    }

    @Override
    public void check(Arguments arguments) {
        if (arguments.get(MAPPINGS).isEmpty()) {
            throw new ProblemException(
                    arguments.position(MAPPINGS), "'mappings' is empty, so no column would be left. Add one.");
        }
        targets(arguments.get(MAPPINGS));
    }

    @Override
    protected DynamicFrame run(Step step) {
        DynamicFrame frame = step.get(FRAME);
        Converter converter = new Converter(step, frame);
        Casts casts = new Casts(converter.getSpellings());
        Problems problems = new Problems();
        List<Derived> fields = step.get(MAPPINGS).stream()
                .flatMap(rule ->
                        problems.attempt(rule.source().position(), () -> field(rule, frame, step, casts)).stream())
                .toList();
        problems.throwIfErrors();
        converter.validateOptions(fields);
        return converter.apply(frame.rows(), fields, targets(step.get(MAPPINGS))::columns);
    }

    private static Derived field(Rule rule, DynamicFrame frame, Step step, Casts casts) {
        ColumnPath.Field source = rule.source().resolve(frame.schema(), frame.name());
        if (step.get(CASE_SENSITIVE) && !source.names().equals(rule.source().names())) {
            throw new ProblemException("Cannot find column '" + rule.source() + "' in '" + frame.name()
                    + "' with case_sensitive on. Did you mean '" + source + "'?");
        }
        rule.sourceType().filter(type -> !type.matches(source.type())).ifPresent(type -> {
            throw new ProblemException(
                    type.position(),
                    "The mapping says that '" + source + "' is " + type + ", but it is "
                            + GlueType.describe(source.type()) + ". Write " + GlueType.nameOf(source.type())
                            + " as its source type; the target type is what casts it.");
        });
        DataType type = rule.targetType()
                .map(target -> target.forValueOf(source.type()))
                .orElse(source.type());
        List<String> names = rule.target().names();
        return Derived.of(source, frame.schema())
                .named(names.get(names.size() - 1))
                .then(casts.between(source.type(), type, source.toString()));
    }

    private static Targets targets(List<Rule> rules) {
        return Targets.of(rules.stream().map(Rule::target).toList());
    }

    private static Rule rule(Node node) {
        List<Scalar> parts = Tuples.parts(node, 2, 4, "a mapping such as [age, string, years, int]");
        boolean isFull = parts.size() == 4;
        return new Rule(
                ColumnPath.parse(parts.get(0)),
                isFull ? Optional.of(GlueType.TYPE.read(parts.get(1))) : Optional.empty(),
                ColumnPath.parse(parts.get(isFull ? 2 : 1)),
                parts.size() > 2 ? Optional.of(GlueType.TYPE.read(parts.get(parts.size() - 1))) : Optional.empty());
    }
}
