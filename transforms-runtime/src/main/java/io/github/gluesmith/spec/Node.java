package io.github.gluesmith.spec;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value as the user gave it, in YAML or in Java, before any argument has said what type it wants. Both ways in
 * share this form, so they share their checks and messages.
 */
public sealed interface Node {

    Position position();

    /** What this is, for "expected X, but found ..." messages. */
    String summary();

    /** This node with every scalar in it, keys included, replaced by {@code change}. */
    Node mapScalars(UnaryOperator<Scalar> change);

    /** Wraps a value from Java code. */
    static Node of(@Nullable Object value) {
        if (value == null) {
            return new Scalar("", Scalar.Kind.NULL, Position.NONE);
        } else if (value instanceof Node node) {
            return node;
        } else if (value instanceof Map<?, ?> map) {
            return new Mapping(
                    map.entrySet().stream()
                            .map(entry -> new Entry(Scalar.of(String.valueOf(entry.getKey())), of(entry.getValue())))
                            .toList(),
                    Position.NONE);
        } else if (value instanceof Collection<?> items) {
            return new Sequence(items.stream().map(Node::of).toList(), Position.NONE);
        } else if (value instanceof Number) {
            return new Scalar(value.toString(), Scalar.Kind.NUMBER, Position.NONE);
        } else if (value instanceof Boolean) {
            return new Scalar(value.toString(), Scalar.Kind.BOOLEAN, Position.NONE);
        } else if (value instanceof java.sql.Timestamp timestamp) {
            return of(timestamp.toInstant());
        } else if (value instanceof java.time.ZonedDateTime moment) {
            return of(moment.toInstant());
        } else if (value instanceof CharSequence
                || value instanceof Character
                || value instanceof java.time.temporal.Temporal
                || value instanceof java.sql.Date) {
            return Scalar.of(value.toString());
        }
        return new Opaque(value);
    }

    /** One value, with its text as typed. */
    record Scalar(String text, Kind kind, Position position) implements Node {

        /** What the text looks like, for the few arguments that take more than one type. */
        public enum Kind {
            TEXT,
            NUMBER,
            BOOLEAN,
            NULL
        }

        public static Scalar of(String text) {
            return new Scalar(text, Kind.TEXT, Position.NONE);
        }

        /** Other text of the same kind and position, such as a part of this. */
        public Scalar withText(String other) {
            return new Scalar(other, kind, position);
        }

        @Override
        public String summary() {
            if (kind != Kind.NULL) {
                return Hints.quote(text);
            }
            return text.isEmpty() ? "no value" : "no value (for the text " + text + ", put it in quotes)";
        }

        @Override
        public Node mapScalars(UnaryOperator<Scalar> change) {
            return change.apply(this);
        }
    }

    /** A list. */
    record Sequence(List<Node> items, Position position) implements Node {

        public Sequence {
            items = List.copyOf(items);
        }

        @Override
        public String summary() {
            return "a list";
        }

        @Override
        public Node mapScalars(UnaryOperator<Scalar> change) {
            return new Sequence(
                    items.stream().map(item -> item.mapScalars(change)).toList(), position);
        }
    }

    /** Keys and their values, in the order written. */
    record Mapping(List<Entry> entries, Position position) implements Node {

        public Mapping {
            entries = List.copyOf(entries);
        }

        public static Mapping empty(Position position) {
            return new Mapping(List.of(), position);
        }

        public Optional<Node> get(String key) {
            return entries.stream()
                    .filter(entry -> entry.name().equals(key))
                    .map(Entry::value)
                    .findFirst();
        }

        public Mapping without(String... keys) {
            Set<String> dropped = Set.of(keys);
            return new Mapping(
                    entries.stream()
                            .filter(entry -> !dropped.contains(entry.name()))
                            .toList(),
                    position);
        }

        @Override
        public String summary() {
            return "a map";
        }

        @Override
        public Mapping mapScalars(UnaryOperator<Scalar> change) {
            return new Mapping(
                    entries.stream()
                            .map(entry -> new Entry(
                                    change.apply(entry.key()), entry.value().mapScalars(change)))
                            .toList(),
                    position);
        }
    }

    /** A Java object that YAML can't spell, such as a frame or a function. */
    record Opaque(Object value) implements Node {

        @Override
        public Position position() {
            return Position.NONE;
        }

        @Override
        public String summary() {
            return "a " + value.getClass().getSimpleName();
        }

        @Override
        public Node mapScalars(UnaryOperator<Scalar> change) {
            return this;
        }
    }

    /** One key of a {@link Mapping} with its value. */
    record Entry(Scalar key, Node value) {

        public String name() {
            return key.text();
        }
    }
}
