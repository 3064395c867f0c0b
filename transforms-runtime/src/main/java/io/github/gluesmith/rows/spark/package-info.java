/** What we need of Spark beyond its column functions: its plans, its failures, and Java functions as columns. */
@NullMarked
package io.github.gluesmith.rows.spark;

import org.jspecify.annotations.NullMarked;
