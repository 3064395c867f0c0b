/** Has the engine check jobs, and remembers those that passed. */
@NullMarked
package io.github.gluesmith.plugin.validate;

import org.jspecify.annotations.NullMarked;
