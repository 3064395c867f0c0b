/** Which row is earlier: by a user's {@code order_by}, or by file and then by place in the file. */
@NullMarked
package io.github.gluesmith.rows.order;

import org.jspecify.annotations.NullMarked;
