package io.github.gluesmith.transform.split;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.not;

import io.github.gluesmith.rows.errors.ComputedRejects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;

/**
 * A test that puts every row on exactly one side. Both sides are spelled out, since a plain negation would lose the
 * nulls, and a wrapped one would not reach the file reader as a pushed filter.
 *
 * @param fault where a value can be unfit for the test: see {@link ComputedRejects#fault}
 */
record Condition(Column met, Column unmet, Optional<Column> fault) {

    /** The condition of a {@code test} that is null exactly where {@code subject} is. */
    static Condition of(Column subject, Column test) {
        return new Condition(test, not(test).or(subject.isNull()), Optional.empty());
    }

    Condition and(Condition other) {
        return new Condition(
                met.and(other.met),
                unmet.or(other.unmet),
                Stream.concat(fault.stream(), other.fault.stream()).reduce((first, next) -> coalesce(first, next)));
    }
}
