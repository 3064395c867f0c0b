package io.github.gluesmith.transform.sql;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.spark.Pushdown;
import io.github.gluesmith.transform.Step;

/** Prepares the rows that a user's SQL may filter. */
final class SqlInputs {

    private SqlInputs() {}

    /** Validation reads no data, and the report takes column lineage from its plans, so they get no barrier. */
    static Rows restrictPushdown(Step step, Rows rows) {
        return step.context().mayRead() ? Pushdown.restrict(rows) : rows;
    }
}
