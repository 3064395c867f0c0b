/** Finds a source's data files, and the columns that their folders give. */
@NullMarked
package io.github.gluesmith.io.files;

import org.jspecify.annotations.NullMarked;
