/**
 * What a project wants to have in AWS. The {@link io.github.gluesmith.plugin.release.Release} is either exported for
 * another tool, or goes on to a {@link io.github.gluesmith.plugin.release.plan.Plan}.
 */
@NullMarked
package io.github.gluesmith.plugin.release;

import org.jspecify.annotations.NullMarked;
