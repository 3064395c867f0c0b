/** A Glue job as a value: its settings, arguments and tags, and whose it is. Nothing here calls AWS. */
@NullMarked
package io.github.gluesmith.plugin.release.job;

import org.jspecify.annotations.NullMarked;
