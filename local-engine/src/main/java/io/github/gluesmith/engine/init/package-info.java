/** Makes the sample that {@code glue:init} takes from a user's file. */
@NullMarked
package io.github.gluesmith.engine.init;

import org.jspecify.annotations.NullMarked;
