package io.github.gluesmith.engine.cases.rows;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PairingTest {

    private static final Likeness WITHIN_ONE = new Likeness(BigDecimal.ONE);

    @Test
    void pairsAsManyRowsAsTryingEveryWayDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            List<Struct> expected = rows(random, 0.7);
            List<Struct> found = rows(random, 1);

            Pairing pairing = new Pairing(expected, found, WITHIN_ONE);

            int most = mostPairs(expected, found);
            assertThat(pairing.missing()).hasSize(expected.size() - most);
            assertThat(pairing.unexpected()).hasSize(found.size() - most);
        }
    }

    @Test
    void onlyFractionsHaveATolerance() {
        Likeness close = new Likeness(new BigDecimal("0.1"));

        assertThat(close.holds(List.of(1.1), List.of(1.0))).isTrue();
        assertThat(close.holds(1.11, 1.0)).isFalse();
        assertThat(close.holds(Double.NaN, 1.0)).isFalse();
        assertThat(close.holds(0.0, null)).isFalse();
        assertThat(close.holds(Map.of("a", 1.0), Map.of("a", 1.0, "b", 2.0))).isFalse();
        assertThat(WITHIN_ONE.holds(1L, 2L)).isFalse();
    }

    private static List<Struct> rows(Random random, double named) {
        return Stream.generate(() -> new Struct(Stream.of("a", "b")
                        .filter(name -> random.nextDouble() < named)
                        .collect(toMap(name -> name, name -> (double) random.nextInt(5)))))
                .limit(random.nextInt(6))
                .toList();
    }

    private static int mostPairs(List<Struct> expected, List<Struct> found) {
        if (expected.isEmpty()) {
            return 0;
        }
        List<Struct> later = expected.subList(1, expected.size());
        int most = mostPairs(later, found);
        for (int i = 0; i < found.size(); i++) {
            List<Struct> others = new ArrayList<>(found);
            if (WITHIN_ONE.holds(expected.get(0), others.remove(i))) {
                most = Math.max(most, 1 + mostPairs(later, others));
            }
        }
        return most;
    }
}
