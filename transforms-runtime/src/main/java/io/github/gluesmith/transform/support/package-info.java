/** Parts that built-in transforms of several families share. They are not for users' own transforms. */
@NullMarked
package io.github.gluesmith.transform.support;

import org.jspecify.annotations.NullMarked;
