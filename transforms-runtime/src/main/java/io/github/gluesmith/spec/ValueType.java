package io.github.gluesmith.spec;

import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Node.Scalar;
import io.github.gluesmith.spec.Node.Sequence;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The type of an argument: its name in metadata, and how a {@link Node} becomes a {@code T}. */
public final class ValueType<T> {

    private static final int LONGEST_NUMBER = 1_000;

    /** Any one value, with its position, for arguments that are checked later against the data. */
    public static final ValueType<Scalar> SCALAR = new ValueType<>("str", node -> scalar(node, "text"));

    /** The text as typed: {@code True} stays "True" and {@code 01001} keeps its zero. */
    public static final ValueType<String> TEXT = SCALAR.map(Scalar::text);

    public static final ValueType<Boolean> BOOLEAN = new ValueType<>("bool", ValueType::readBoolean);

    public static final ValueType<Mapping> MAPPING = new ValueType<>("dict", node -> {
        if (node instanceof Mapping mapping) {
            return mapping;
        }
        throw mismatch(node, "a map of 'key: value' pairs");
    });

    private final String name;
    private final Function<Node, T> reader;

    private final Form form;
    private final boolean takesTextAsTyped;

    private ValueType(String name, Function<Node, T> reader) {
        this(name, reader, formOf(name), false);
    }

    private ValueType(String name, Function<Node, T> reader, Form form, boolean takesTextAsTyped) {
        this.form = form;
        this.takesTextAsTyped = takesTextAsTyped;
        this.name = name;
        this.reader = reader;
    }

    /**
     * A type of one's own. The reader throws {@link ProblemException} for a value that it can't take. Editors go by the
     * names "str", "bool" and "dict", and take any value for another, unless they are told more by {@link #writtenAs}.
     */
    public static <T> ValueType<T> of(String name, Function<Node, T> reader) {
        return new ValueType<>(name, reader);
    }

    /** A whole number from {@code min} to {@code max}. */
    public static ValueType<Long> wholeNumber(long min, long max) {
        String wanted =
                "a whole number " + (max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max);
        return ValueType.<Long>of("int", node -> {
                    try {
                        long value = Long.parseLong(scalar(node, wanted).text().strip());
                        if (value >= min && value <= max) {
                            return value;
                        }
                    } catch (NumberFormatException e) {
                        throw mismatch(node, wanted);
                    }
                    throw mismatch(node, wanted);
                })
                .writtenAs(new Form.Range(min, max, true));
    }

    /** A number from {@code min} to {@code max}. */
    public static ValueType<Double> number(double min, double max) {
        String wanted = "a number from " + min + " to " + max;
        return ValueType.<Double>of(
                        "float",
                        node -> decimal(scalar(node, wanted).text())
                                .map(BigDecimal::doubleValue)
                                .filter(value -> value >= min && value <= max)
                                .orElseThrow(() -> mismatch(node, wanted)))
                .writtenAs(new Form.Range(min, max, false));
    }

    /** One of an enum's constants, in any letter case. */
    public static <E extends Enum<E>> ValueType<E> oneOf(Class<E> type) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            choices.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return oneOf(choices);
    }

    /** One of {@code choices}, whose keys are lower case, in any letter case. */
    public static <T> ValueType<T> oneOf(Map<String, T> choices) {
        return SCALAR.writtenAs(new Form.Choice(List.copyOf(choices.keySet())))
                .map(scalar -> Optional.ofNullable(choices.get(scalar.text().toLowerCase(Locale.ROOT)))
                        .orElseThrow(() -> new ProblemException(
                                scalar.position(),
                                "Unknown value " + scalar.summary() + ". "
                                        + Hints.suggest(scalar.text(), choices.keySet()))));
    }

    /** A Java object that is passed as it is. */
    public static <T> ValueType<T> instanceOf(Class<T> type) {
        return new ValueType<>(type.getSimpleName(), node -> {
            if (node instanceof Node.Opaque opaque && type.isInstance(opaque.value())) {
                return type.cast(opaque.value());
            }
            throw mismatch(node, "a " + type.getSimpleName());
        });
    }

    /** The exact number that {@code text} spells, if it spells one. */
    public static Optional<BigDecimal> decimal(String text) {
        try {
            // Parsing time grows with the square of the length.
            return text.length() > LONGEST_NUMBER ? Optional.empty() : Optional.of(new BigDecimal(text.strip()));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** The refusal of {@code node} by a type that wants {@code wanted}, such as "a list". */
    public static ProblemException mismatch(Node node, String wanted) {
        return new ProblemException(node.position(), "Expected " + wanted + ", but found " + node.summary() + ".");
    }

    /** A list of this type. One value counts as a list of one. */
    public ValueType<List<T>> list() {
        return ValueType.<List<T>>of("list", node -> {
                    List<Node> items = node instanceof Sequence sequence ? sequence.items() : List.of(node);
                    return Problems.mapAll(items, this::read);
                })
                .writtenAs(Form.either(new Form.ListOf(form), form));
    }

    /** This type, checked or converted further. */
    public <R> ValueType<R> map(Function<T, R> refine) {
        return new ValueType<>(name, reader.andThen(refine), form, takesTextAsTyped);
    }

    /** This type, for a value in which a job's parameters are not replaced beforehand, such as SQL or a path. */
    public ValueType<T> asTyped() {
        return new ValueType<>(name, reader, form, true);
    }

    /** This type, with what editors should offer and accept for it. */
    public ValueType<T> writtenAs(Form written) {
        return new ValueType<>(name, reader, written, takesTextAsTyped);
    }

    public Form form() {
        return form;
    }

    public boolean takesTextAsTyped() {
        return takesTextAsTyped;
    }

    public String name() {
        return name;
    }

    /** Converts {@code node}. Every problem thrown has a position if the node has one. */
    public T read(Node node) {
        try {
            return reader.apply(node);
        } catch (ProblemException e) {
            throw e.map(problem -> problem.orAt(node.position()));
        }
    }

    private static Form formOf(String name) {
        return switch (name) {
            case "str" -> Form.TEXT;
            case "bool" -> Form.Plain.BOOLEAN;
            case "dict" -> new Form.MapOf(Form.ANY);
            default -> Form.ANY;
        };
    }

    private static Scalar scalar(Node node, String wanted) {
        if (node instanceof Scalar scalar && scalar.kind() != Scalar.Kind.NULL) {
            return scalar;
        }
        throw mismatch(node, wanted);
    }

    private static boolean readBoolean(Node node) {
        return switch (scalar(node, "true or false").text().strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw mismatch(node, "true or false");
        };
    }
}
