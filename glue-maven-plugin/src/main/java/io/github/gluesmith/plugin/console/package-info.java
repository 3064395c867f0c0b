/** How goals speak to their user. Nothing here imports Maven. */
@NullMarked
package io.github.gluesmith.plugin.console;

import org.jspecify.annotations.NullMarked;
