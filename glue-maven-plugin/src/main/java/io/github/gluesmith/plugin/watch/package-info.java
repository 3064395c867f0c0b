/** The loop of {@code glue:watch}: waits for saved files, and runs the jobs that they concern. */
@NullMarked
package io.github.gluesmith.plugin.watch;

import org.jspecify.annotations.NullMarked;
