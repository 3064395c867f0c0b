/** Row reconciliation: what a plan says about its row count, and the check that the counts of a run add up. */
@NullMarked
package io.github.gluesmith.rows.reconcile;

import org.jspecify.annotations.NullMarked;
