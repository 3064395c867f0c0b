package io.github.gluesmith.transform.support;

import io.github.gluesmith.rows.errors.Rejects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Adds {@code conflictCheck} to {@code delegate} as its {@link Rejects#findConflict}. */
record CheckedRejects(Rejects delegate, Supplier<Optional<String>> conflictCheck) implements Rejects {

    @Override
    public Dataset<Row> records() {
        return delegate.records();
    }

    @Override
    public Tally tally() {
        return delegate.tally();
    }

    @Override
    public Optional<Example> example() {
        return delegate.example();
    }

    @Override
    public Optional<String> findConflict() {
        return conflictCheck.get();
    }

    @Override
    public void noteFullyRead(Dataset<Row> result) {
        delegate.noteFullyRead(result);
    }
}
