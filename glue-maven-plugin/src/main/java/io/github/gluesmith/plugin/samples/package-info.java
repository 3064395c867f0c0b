/** Has the engine run jobs on their samples, for {@code glue:run}, and shows the rows as text and as a page. */
@NullMarked
package io.github.gluesmith.plugin.samples;

import org.jspecify.annotations.NullMarked;
