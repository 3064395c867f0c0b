package io.github.gluesmith.rows.reconcile;

import io.github.gluesmith.rows.reconcile.Balance.Count;
import io.github.gluesmith.rows.reconcile.Balance.Kind;
import io.github.gluesmith.rows.reconcile.PlanRowSums.Split;
import io.github.gluesmith.rows.reconcile.PlanRowSums.StoredRows;
import io.github.gluesmith.rows.reconcile.RowSum.Measured;
import io.github.gluesmith.rows.reconcile.RowSum.SplitLoss;
import io.github.gluesmith.rows.reconcile.RowSum.Term;
import io.github.gluesmith.spec.ProblemException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Checks that the sinks' row counts agree with the sources' and with each other.
 *
 * <p>Each sink gives a linear equation: its count equals what its plan derives. An equation with an unknown count
 * determines that count, and one without must hold. So no counter sits in a query, where it would block pushdown and
 * count a recomputed stage twice.
 */
public final class Reconciliation {

    /** Ends the message of each mismatch. */
    public static final String REMEDY = " No sink was changed. Rerun the job if an input file changed during the run. "
            + "Otherwise report this as a bug in Gluesmith.";

    private final Map<String, RecordCounts> sources;
    private final PlanRowSums plans;

    /** In order of elimination, each unknown term with the sum that is zero. */
    private final Map<Term, RowSum> solvedTerms = new LinkedHashMap<>();

    private final Set<Term> verifiedTerms = new HashSet<>();

    /** Takes the counts of each source that has any, by name. */
    public Reconciliation(Map<String, RecordCounts> sources) {
        this.sources = Map.copyOf(sources);
        Map<String, RowSum> bySource = new HashMap<>();
        sources.forEach((name, counts) -> bySource.put(name, RowSum.of(toTerm(name, counts))));
        this.plans = new PlanRowSums(bySource);
    }

    /** Notes that {@code rows} gave a sink {@code rowCount} rows, and throws if that contradicts an earlier count. */
    public void addSink(String sink, Dataset<Row> rows, long rowCount) {
        RowSum derived = plans.deriveSum(rows.queryExecution().analyzed(), sink);
        addEquation(derived.minus(RowSum.of(new Measured("sink '" + sink + "'", rowCount))));
    }

    /** After the last sink: checks the splits whose input is a cache or checkpoint with an otherwise unverified count. */
    public void addStoredRows() {
        for (StoredRows stored : plans.getStoredRows()) {
            RowSum derived = substitute(stored.sum());
            boolean verifiesSplit = derived.coefficients().keySet().stream()
                    .anyMatch(term -> term instanceof SplitLoss && !verifiedTerms.contains(term));
            if (derived.isKnown() && verifiesSplit) {
                String label = "the stored rows of '" + stored.frame() + "'";
                addEquation(RowSum.of(new Measured(label, stored.rowCount().getAsLong()))
                        .minus(derived));
            }
        }
    }

    public Balance getSourceBalance(String source) {
        RecordCounts counts = sources.get(source);
        if (counts == null) {
            return new Balance(Kind.SOURCE, source, false, List.of());
        }
        return new Balance(
                Kind.SOURCE,
                source,
                verifiedTerms.contains(toTerm(source, counts)),
                List.of(
                        new Count("records_read", counts.rows() + counts.errorRecords() + counts.skippedLines()),
                        new Count("rows", counts.rows()),
                        new Count("error_records", counts.errorRecords()),
                        new Count("skipped_lines", counts.skippedLines())));
    }

    public Balance getSplitBalance(String step) {
        boolean isReconciled = verifiedTerms.contains(new SplitLoss(step));
        List<Count> counts = plans.getSplits().stream()
                .filter(split -> isReconciled && split.step().equals(step))
                .flatMap(this::getCounts)
                .toList();
        return new Balance(Kind.SPLIT, step, isReconciled, counts);
    }

    /** Only the input is known where a Union has joined the two frames again. */
    private Stream<Count> getCounts(Split split) {
        return Stream.of(
                        Map.entry("input_rows", substitute(split.input())),
                        Map.entry("matching_rows", substitute(split.first())),
                        Map.entry("other_rows", substitute(split.second())))
                .filter(sum -> sum.getValue().isKnown())
                .map(sum -> new Count(sum.getKey(), sum.getValue().evaluate()));
    }

    private void addEquation(RowSum zero) {
        RowSum equation = substitute(zero);
        if (!equation.isKnown()) {
            equation.findPivot().ifPresent(term -> solvedTerms.put(term, equation));
        } else if (equation.evaluate() == 0) {
            verifiedTerms.addAll(equation.coefficients().keySet());
        } else {
            throw new ProblemException("Row reconciliation failed: " + equation.describeTerms(1) + " must equal "
                    + equation.describeTerms(-1) + "." + REMEDY);
        }
    }

    private RowSum substitute(RowSum sum) {
        RowSum result = sum;
        for (Map.Entry<Term, RowSum> solved : solvedTerms.entrySet()) {
            result = result.eliminate(solved.getKey(), solved.getValue());
        }
        return result;
    }

    private static Term toTerm(String source, RecordCounts counts) {
        return new Measured("source '" + source + "'", counts.rows());
    }
}
