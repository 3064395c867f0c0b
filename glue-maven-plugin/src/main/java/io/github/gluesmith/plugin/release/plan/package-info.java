/** The plan of a deploy or a rollback: making it, showing it and applying it. Only applying writes. */
@NullMarked
package io.github.gluesmith.plugin.release.plan;

import org.jspecify.annotations.NullMarked;
