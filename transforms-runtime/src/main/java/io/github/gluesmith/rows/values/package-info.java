/** Text as typed values: numbers, dates and booleans, as people spell them. */
@NullMarked
package io.github.gluesmith.rows.values;

import org.jspecify.annotations.NullMarked;
