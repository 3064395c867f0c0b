/** Error records: how a source or step finds them, and the thresholds that limit them. */
@NullMarked
package io.github.gluesmith.rows.errors;

import org.jspecify.annotations.NullMarked;
