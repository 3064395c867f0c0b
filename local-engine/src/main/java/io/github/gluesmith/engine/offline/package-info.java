/** A job with samples in place of its paths, and local tables in place of real ones. Checks, runs and cases share it. */
@NullMarked
package io.github.gluesmith.engine.offline;

import org.jspecify.annotations.NullMarked;
