package io.github.gluesmith.engine.cases.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pairs as many expected rows as can be with a found row each. Taking the first that fits is not enough, since a row
 * that names few columns, or has a tolerance, may take the only partner of another.
 */
final class Pairing {

    private static final int NONE = -1;

    private final List<Struct> expected;
    private final List<Struct> found;
    private final Likeness likeness;

    /** For each found row, its expected one. */
    private final int[] partner;

    private final List<Struct> missing = new ArrayList<>();

    Pairing(List<Struct> expected, List<Struct> found, Likeness likeness) {
        this.expected = expected;
        this.found = found;
        this.likeness = likeness;
        this.partner = new int[found.size()];
        Arrays.fill(partner, NONE);
        // What a failed search has tried stays fruitless until the pairs change.
        BitSet tried = new BitSet();
        for (int row = 0; row < expected.size(); row++) {
            if (pair(row, tried)) {
                tried.clear();
            } else {
                missing.add(expected.get(row));
            }
        }
    }

    List<Struct> missing() {
        return missing;
    }

    List<Struct> unexpected() {
        return IntStream.range(0, partner.length)
                .filter(i -> partner[i] == NONE)
                .mapToObj(found::get)
                .toList();
    }

    /** Gives {@code row} a free partner, or else one whose own row can get another. */
    private boolean pair(int row, BitSet tried) {
        for (int i = 0; i < partner.length; i++) {
            if (partner[i] == NONE && fits(row, i)) {
                partner[i] = row;
                return true;
            }
        }
        for (int i = 0; i < partner.length; i++) {
            if (partner[i] != NONE && !tried.get(i) && fits(row, i)) {
                tried.set(i);
                if (pair(partner[i], tried)) {
                    partner[i] = row;
                    return true;
                }
            }
        }
        return false;
    }

    private boolean fits(int row, int candidate) {
        return likeness.holds(expected.get(row), found.get(candidate));
    }
}
