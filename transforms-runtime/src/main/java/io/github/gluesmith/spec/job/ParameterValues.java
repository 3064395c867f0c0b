package io.github.gluesmith.spec.job;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.github.gluesmith.spec.Argument;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The values of a job's parameters in one run. A parameter may lack one, which is a problem only where it is used. */
public final class ParameterValues {

    public static final String RUN_DATE = "run_date";
    public static final String RUN_ID = "run_id";

    /** Stands in a sink's path for the key of each frame of a collection. */
    public static final String KEY = "key";

    /** The parameters that every job has. */
    public static final List<String> BUILT_IN = List.of(RUN_DATE, RUN_ID);

    private final Map<String, Parameter> declared;
    private final Map<String, Scalar> values;

    private ParameterValues(Map<String, Parameter> declared, Map<String, Scalar> values) {
        this.declared = declared;
        this.values = values;
    }

    /**
     * The given values, then the defaults. Names that the job doesn't declare are left alone, as they may be another
     * job's or Glue's. Computed defaults and built-ins get a value only if one is given.
     */
    public static ParameterValues of(JobSpec job, Map<String, String> given, Problems problems) {
        Map<String, Parameter> declared = new LinkedHashMap<>();
        declared.put(RUN_DATE, builtIn(RUN_DATE, ParameterType.DATE));
        declared.put(RUN_ID, builtIn(RUN_ID, ParameterType.STRING));
        declared.putAll(job.parameters());
        Map<String, Scalar> values = new LinkedHashMap<>();
        declared.forEach((name, parameter) -> Optional.ofNullable(given.get(name))
                .map(text -> new Scalar(text, Scalar.Kind.TEXT, parameter.position()))
                .or(() -> parameter.defaultValue().map(ParameterValues::unescaped))
                .flatMap(value -> problems.attempt(() -> parameter.acceptGiven(value.text(), value.position())))
                .ifPresent(value -> values.put(name, value)));
        return new ParameterValues(declared, values);
    }

    /** {@code given}, with each parameter's sample value where it has none. */
    public static Map<String, String> withSamples(JobSpec job, Map<String, String> given) {
        Map<String, String> values = new HashMap<>(given);
        job.parameters()
                .forEach((name, parameter) -> parameter
                        .sample()
                        .ifPresent(sample ->
                                values.putIfAbsent(name, unescaped(sample).text())));
        return values;
    }

    /** These values and one more, for a parameter that is computed or built in. */
    public ParameterValues with(String name, String text) {
        Parameter parameter = requireNonNull(declared.get(name), name);
        Map<String, Scalar> more = new LinkedHashMap<>(values);
        more.put(name, parameter.accept(text, parameter.position()));
        return new ParameterValues(declared, more);
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name)).map(Scalar::text);
    }

    /** The declared parameters that have no value, in the file's order. */
    public List<Parameter> unset() {
        return declared.values().stream()
                .filter(parameter -> !values.containsKey(parameter.name()) && !BUILT_IN.contains(parameter.name()))
                .toList();
    }

    /** The parameters in {@code node} that have no value. */
    public Set<String> missingFrom(Node node) {
        Set<String> missing = new LinkedHashSet<>();
        node.mapScalars(scalar -> {
            missing.addAll(Template.parse(scalar).names());
            return scalar;
        });
        missing.removeAll(values.keySet());
        return missing;
    }

    /** {@code node} with its parameters replaced. A value that is one whole parameter takes that parameter's type. */
    public Node expand(Node node) {
        return node.mapScalars(this::expand);
    }

    /** {@code given} with its parameters replaced, except in the arguments that take their text as typed. */
    public Node.Mapping expand(List<Argument<?>> declared, Node.Mapping given) {
        Set<String> asTyped = declared.stream()
                .filter(argument -> argument.type().takesTextAsTyped())
                .map(Argument::name)
                .collect(toSet());
        return new Node.Mapping(
                given.entries().stream()
                        .map(entry -> asTyped.contains(entry.name())
                                ? entry
                                : new Node.Entry(entry.key(), expand(entry.value())))
                        .toList(),
                given.position());
    }

    public Scalar expand(Scalar scalar) {
        Template template = Template.parse(scalar);
        Position position = scalar.position();
        Scalar.Kind kind = template.isOneParameter()
                ? valueOf(template.names().get(0), position).kind()
                : scalar.kind();
        return new Scalar(template.fill(name -> valueOf(name, position).text()), kind, position);
    }

    /** The values as Java objects of their types, to be bound in SQL as {@code :name}. */
    public Map<String, Object> forSql() {
        Map<String, Object> bound = new LinkedHashMap<>();
        values.forEach((name, value) -> bound.put(
                name,
                requireNonNull(declared.get(name))
                        .type()
                        .orElseGet(() -> impliedType(value))
                        .parse(value.text())));
        return bound;
    }

    private Scalar valueOf(String name, Position position) {
        Template.parse(new Scalar("${" + name + "}", Scalar.Kind.TEXT, position))
                .requireKnown(declared.keySet());
        return Optional.ofNullable(values.get(name))
                .orElseThrow(() -> new ProblemException(
                        position,
                        "The parameter '" + name
                                + "' has no value here. Give it a 'default' or, for offline use, a 'sample', or pass -Dglue.param."
                                + name + "=VALUE."));
    }

    private static ParameterType impliedType(Scalar value) {
        if (value.kind() != Scalar.Kind.NUMBER) {
            return ParameterType.STRING;
        }
        return ParameterType.INT.accepts(value.text()) ? ParameterType.INT : ParameterType.DECIMAL;
    }

    private static Scalar unescaped(Scalar written) {
        return written.withText(written.text().replace("$${", "${"));
    }

    private static Parameter builtIn(String name, ParameterType type) {
        return new Parameter(
                name, Position.NONE, Optional.of(type), Optional.empty(), Optional.empty(), Optional.empty());
    }
}
