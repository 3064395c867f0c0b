/**
 * What a file format is to a job, and what the formats share. They are in {@code csv}, {@code json} and {@code columnar};
 * listing is in {@code files}, and staging and publishing are in {@code sink}.
 */
@NullMarked
package io.github.gluesmith.io;

import org.jspecify.annotations.NullMarked;
