/** A frame's rows with their hidden order and origin, and the paths by which users name its columns. */
@NullMarked
package io.github.gluesmith.rows;

import org.jspecify.annotations.NullMarked;
