/** A real run, on Glue or under {@code spark-submit}: from the command line to the published sinks. */
@NullMarked
package io.github.gluesmith.run;

import org.jspecify.annotations.NullMarked;
