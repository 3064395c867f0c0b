package io.github.gluesmith.engine.cases.rows;

import io.github.gluesmith.spec.ValueType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a value is the one expected. Of a struct, only the fields that are expected count.
 *
 * @param tolerance how far apart two fractional numbers may be
 */
record Likeness(BigDecimal tolerance) {

    boolean holds(@Nullable Object expected, @Nullable Object found) {
        if (expected instanceof Struct wanted && found instanceof Struct struct) {
            return holdsForKeys(wanted.fields(), struct.fields());
        } else if (expected instanceof Map<?, ?> wanted && found instanceof Map<?, ?> map) {
            return wanted.keySet().equals(map.keySet()) && holdsForKeys(wanted, map);
        } else if (expected instanceof List<?> wanted && found instanceof List<?> list) {
            return wanted.size() == list.size()
                    && IntStream.range(0, list.size()).allMatch(i -> holds(wanted.get(i), list.get(i)));
        } else if (Objects.equals(expected, found)) {
            return true;
        }
        return fraction(expected)
                .flatMap(wanted -> fraction(found).map(wanted::subtract))
                .filter(distance -> distance.abs().compareTo(tolerance) <= 0)
                .isPresent();
    }

    private boolean holdsForKeys(Map<?, ?> expected, Map<?, ?> found) {
        return expected.entrySet().stream().allMatch(entry -> holds(entry.getValue(), found.get(entry.getKey())));
    }

    /** As it is printed, so that 1.1 is within 0.1 of 1.0. */
    private static Optional<BigDecimal> fraction(@Nullable Object value) {
        return value instanceof BigDecimal || value instanceof Double || value instanceof Float
                ? ValueType.decimal(value.toString())
                : Optional.empty();
    }
}
