/** Runs a job on its samples, for {@code glue:run} and {@code glue:watch}. */
@NullMarked
package io.github.gluesmith.engine.samples;

import org.jspecify.annotations.NullMarked;
