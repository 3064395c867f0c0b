package io.github.gluesmith.engine.cases.rows;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row or struct, of which a case may name only some fields.
 *
 * @param fields under the names that the schema gives them
 */
record Struct(Map<String, @Nullable Object> fields) {}
