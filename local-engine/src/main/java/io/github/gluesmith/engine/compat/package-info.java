/** A Java agent that makes a newer JDK compute the same values as Glue's Java 17, for Spark and users' code alike. */
@NullMarked
package io.github.gluesmith.engine.compat;

import org.jspecify.annotations.NullMarked;
