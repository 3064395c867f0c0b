/** Runs the cases of a test file, for {@code glue:test}. */
@NullMarked
package io.github.gluesmith.engine.cases;

import org.jspecify.annotations.NullMarked;
