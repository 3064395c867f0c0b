/** Glue's calls for jobs, tags and triggers, and what they find. */
@NullMarked
package io.github.gluesmith.plugin.release.live;

import org.jspecify.annotations.NullMarked;
