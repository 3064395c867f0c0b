/** Has the engine run test cases, for {@code glue:test}, and writes their results as JUnit XML. */
@NullMarked
package io.github.gluesmith.plugin.cases;

import org.jspecify.annotations.NullMarked;
