/** What a release keeps in S3: its jar, its launcher and a record for each job. */
@NullMarked
package io.github.gluesmith.plugin.release.store;

import org.jspecify.annotations.NullMarked;
