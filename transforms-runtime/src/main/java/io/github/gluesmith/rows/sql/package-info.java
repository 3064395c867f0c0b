/** A user's Spark SQL, run over given frames and nothing else. */
@NullMarked
package io.github.gluesmith.rows.sql;

import org.jspecify.annotations.NullMarked;
