/** Checks jobs down to columns and types: against their samples, or against the real tables. */
@NullMarked
package io.github.gluesmith.engine.validate;

import org.jspecify.annotations.NullMarked;
