/** Listing and hashing files. */
@NullMarked
package io.github.gluesmith.plugin.files;

import org.jspecify.annotations.NullMarked;
