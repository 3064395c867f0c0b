/** Finding the jobs that a project has left behind, and removing a job. */
@NullMarked
package io.github.gluesmith.plugin.release.removal;

import org.jspecify.annotations.NullMarked;
