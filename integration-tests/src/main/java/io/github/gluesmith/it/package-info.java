/** Real Maven builds of small projects, against local AWS endpoints. The module has only tests. */
@NullMarked
package io.github.gluesmith.it;

import org.jspecify.annotations.NullMarked;
