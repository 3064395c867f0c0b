/** The engine's Spark: how it is set up and started, how it gets a module's classes, and its view of the local disk. */
@NullMarked
package io.github.gluesmith.engine.spark;

import org.jspecify.annotations.NullMarked;
