package io.github.gluesmith.rows.reconcile;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A row count as a linear combination of other row counts.
 *
 * @param coefficients by term, none of them zero
 */
record RowSum(Map<Term, Long> coefficients) {

    static final RowSum ZERO = new RowSum(Map.of());

    sealed interface Term {}

    /** A count that the run has taken, of what {@code label} names. */
    record Measured(String label, long rowCount) implements Term {}

    /** A count that nothing has taken, such as that of a join. */
    record Unknown(Object key) implements Term {}

    /** The rows that a split has lost, which must be none. It shows which splits an equation verifies. */
    record SplitLoss(String step) implements Term {}

    static RowSum of(Term term) {
        return new RowSum(Map.of(term, 1L));
    }

    RowSum plus(RowSum other) {
        return add(other, 1);
    }

    RowSum minus(RowSum other) {
        return add(other, -1);
    }

    /** This sum without {@code term}, given that {@code equation} is zero and has it with a coefficient of 1 or -1. */
    RowSum eliminate(Term term, RowSum equation) {
        return add(equation, -coefficients.getOrDefault(term, 0L) * equation.coefficients.getOrDefault(term, 0L));
    }

    /** An unknown term that {@link #eliminate} can remove by means of this sum. */
    Optional<Term> findPivot() {
        return coefficients.entrySet().stream()
                .filter(entry -> entry.getKey() instanceof Unknown && Math.abs(entry.getValue()) == 1)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    boolean isKnown() {
        return coefficients.keySet().stream().noneMatch(Unknown.class::isInstance);
    }

    /** The value of a sum that {@link #isKnown}. */
    long evaluate() {
        return coefficients.entrySet().stream()
                .mapToLong(entry -> entry.getKey() instanceof Measured term ? term.rowCount() * entry.getValue() : 0)
                .sum();
    }

    /** The measured terms whose coefficient has this {@code sign}, for a message. */
    String describeTerms(int sign) {
        return coefficients.entrySet().stream()
                .filter(entry -> entry.getKey() instanceof Measured && Long.signum(entry.getValue()) == sign)
                .sorted(Comparator.comparing(entry -> ((Measured) entry.getKey()).label()))
                .map(entry -> describeTerm((Measured) entry.getKey(), Math.abs(entry.getValue())))
                .collect(Collectors.joining(" + "));
    }

    private static String describeTerm(Measured term, long factor) {
        return String.format(
                Locale.ROOT, "%s%,d in %s", factor == 1 ? "" : factor + " x ", term.rowCount(), term.label());
    }

    private RowSum add(RowSum other, long factor) {
        Map<Term, Long> sum = new LinkedHashMap<>(coefficients);
        other.coefficients.forEach((term, coefficient) -> sum.merge(term, coefficient * factor, Long::sum));
        sum.values().removeIf(coefficient -> coefficient == 0);
        return new RowSum(sum);
    }
}
