package io.github.gluesmith.spec.job;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Form;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A value that differs between runs or environments.
 *
 * @param expr Spark SQL that computes the default when the job runs
 * @param sample the value for offline use, which wins there over both kinds of default
 */
public record Parameter(
        String name,
        Position position,
        Optional<ParameterType> type,
        Optional<Scalar> defaultValue,
        Optional<Scalar> expr,
        Optional<Scalar> sample) {

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,127}");

    /** Glue's own job arguments, as far as a parameter could be spelled like one. */
    private static final Set<String> CLAIMED_BY_GLUE = Set.of(
            "class",
            "conf",
            "debug",
            "mode",
            "endpoint",
            "JOB_NAME",
            "JOB_ID",
            "JOB_RUN_ID",
            "SECURITY_CONFIGURATION",
            "TempDir",
            "RedshiftTempDir",
            "scriptLocation",
            "WORKFLOW_NAME",
            "WORKFLOW_RUN_ID");

    private static final Argument<ParameterType> TYPE =
            Argument.optional("type", ValueType.oneOf(ParameterType.class), "What a value must look like.");
    private static final Argument<Scalar> DEFAULT =
            Argument.optional("default", ValueType.SCALAR, "The value when none is given.");
    private static final Argument<Scalar> EXPR =
            Argument.optional("expr", ValueType.SCALAR, "Spark SQL that computes the value when none is given.");
    private static final Argument<Scalar> SAMPLE =
            Argument.optional("sample", ValueType.SCALAR, "The value for validation, tests and local runs.");
    private static final Argument<String> DESCRIPTION =
            Argument.optional("description", ValueType.TEXT, "What the parameter means.");

    static final Form.Keys FORM = new Form.Keys(List.of(TYPE, DEFAULT, EXPR, SAMPLE, DESCRIPTION));

    static Parameter read(Node.Entry entry, Problems problems) {
        Position position = entry.key().position();
        problems.check(() -> checkName(entry.name(), position));
        Arguments settings = Arguments.bindValid(
                "parameter '" + entry.name() + "'",
                FORM.arguments(),
                problems.attempt(() -> settings(entry)).orElse(Mapping.empty(position)),
                problems);
        if (settings.isGiven(DEFAULT) && settings.isGiven(EXPR)) {
            problems.error(
                    settings.position(EXPR),
                    "Parameter '" + entry.name() + "' has both 'default' and 'expr'. Keep one.");
        }
        Parameter parameter = new Parameter(
                entry.name(),
                position,
                settings.find(TYPE),
                settings.find(DEFAULT),
                settings.find(EXPR),
                settings.find(SAMPLE));
        parameter.writtenValues().forEach(value -> problems.check(() -> parameter.checkWritten(value)));
        return parameter;
    }

    /** Whether a deployed run must be given a value. */
    public boolean isRequired() {
        return defaultValue.isEmpty() && expr.isEmpty();
    }

    /**
     * Checks {@code text} against the type. With no type, a value is a number if it looks like one and so does the
     * default or sample, so that {@code min: {default: 10}} compares as a number.
     */
    public Scalar accept(String text, Position at) {
        if (type.isPresent()) {
            if (!type.get().accepts(text)) {
                throw new ProblemException(
                        at,
                        "Invalid value " + Hints.quote(text) + " for parameter '" + name + "'. Give "
                                + type.get().wanted() + ".");
            }
            return new Scalar(text, type.get().kind(), at);
        }
        boolean isNumber = Yaml.kindOf(text) == Scalar.Kind.NUMBER
                && writtenValues().anyMatch(value -> value.kind() == Scalar.Kind.NUMBER);
        return new Scalar(text, isNumber ? Scalar.Kind.NUMBER : Scalar.Kind.TEXT, at);
    }

    /** As {@link #accept}, for a value that is not computed. Callers pass a blank one to mean "use the default". */
    Scalar acceptGiven(String text, Position at) {
        if (expr.isPresent() && text.isBlank()) {
            throw new ProblemException(
                    at,
                    "The parameter '" + name + "' is blank, which would replace the value of its 'expr'. "
                            + "Pass a value, or omit the parameter to compute it.");
        }
        return accept(text, at);
    }

    private Stream<Scalar> writtenValues() {
        return Stream.concat(defaultValue.stream(), sample.stream());
    }

    private void checkWritten(Scalar value) {
        Template template = Template.parse(value);
        if (!template.names().isEmpty()) {
            throw new ProblemException(
                    value.position(),
                    "A parameter's value cannot hold another parameter. Compute it with 'expr', as in "
                            + "expr: \"concat(:" + template.names().get(0) + ", '/raw')\".");
        }
        accept(value.text(), value.position());
    }

    private static Mapping settings(Node.Entry entry) {
        if (entry.value() instanceof Scalar value && value.kind() != Scalar.Kind.NULL) {
            throw new ProblemException(
                    value.position(),
                    "A parameter takes a map of settings. Write " + entry.name() + ": {default: " + value.summary()
                            + "}.");
        }
        return Yaml.SECTION.read(entry.value());
    }

    private static void checkName(String name, Position position) {
        if (!NAME.matcher(name).matches()) {
            throw new ProblemException(
                    position,
                    "Invalid parameter name " + Hints.quote(name)
                            + ". Use up to 128 letters, digits and '_', and don't start with a digit.");
        }
        if (CLAIMED_BY_GLUE.contains(name)) {
            throw new ProblemException(
                    position, "Glue claims the job argument --" + name + " for itself. Rename the parameter.");
        }
        if (ParameterValues.BUILT_IN.contains(name) || name.equals(ParameterValues.KEY)) {
            throw new ProblemException(
                    position, "The parameter '" + name + "' is built in. Remove or rename this one.");
        }
    }
}
