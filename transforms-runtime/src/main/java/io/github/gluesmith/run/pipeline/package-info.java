/** Builds a job's steps over its sources, and writes and audits its sinks. Validation, tests and every run share it. */
@NullMarked
package io.github.gluesmith.run.pipeline;

import org.jspecify.annotations.NullMarked;
