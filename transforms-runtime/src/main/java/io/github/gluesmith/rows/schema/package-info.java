/** Schemas: reading one from DDL, questions about types, and when two names mean one column. */
@NullMarked
package io.github.gluesmith.rows.schema;

import org.jspecify.annotations.NullMarked;
