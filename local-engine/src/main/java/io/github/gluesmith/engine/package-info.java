/**
 * The JVM that the Maven plugin forks. This package is the process; the work of each goal is in the package of the same
 * name as the plugin's.
 */
@NullMarked
package io.github.gluesmith.engine;

import org.jspecify.annotations.NullMarked;
