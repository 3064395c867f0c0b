package io.github.gluesmith.rows.check;

import static org.apache.spark.sql.functions.col;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.sql.SqlText;
import io.github.gluesmith.spec.Position;

/** A SQL condition is true of every row. */
record SqlCondition(SqlText condition) implements Rule {

    @Override
    public Position position() {
        return condition.text().position();
    }

    @Override
    public String title() {
        return "sql: " + condition.text().text().strip().replaceAll("\\s+", " ");
    }

    @Override
    public Probe probe(Subject subject) {
        Rows rows =
                condition.test(subject.rows(), subject.hiddenColumn(), subject.parameters(), "The check", "pop >= 0");
        return new Probe(rows, col(subject.hiddenColumn()), condition.findColumns(subject.rows()));
    }

    @Override
    public String complaint(long count, long rows) {
        return "not true of " + Rule.share(count, rows);
    }
}
