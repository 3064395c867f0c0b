/** What the transforms say of themselves: as text for {@code glue:describe}, and as schemas for editors. */
@NullMarked
package io.github.gluesmith.plugin.describe;

import org.jspecify.annotations.NullMarked;
