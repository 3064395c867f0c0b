/** The rows of test cases: typing those that are written in YAML, and comparing them with what a job gives. */
@NullMarked
package io.github.gluesmith.engine.cases.rows;

import org.jspecify.annotations.NullMarked;
