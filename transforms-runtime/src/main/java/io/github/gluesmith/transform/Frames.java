package io.github.gluesmith.transform;

import io.github.gluesmith.rows.errors.ErrorTrail;

/** What a transform returns: one frame, or several by name. */
public sealed interface Frames permits DynamicFrame, DynamicFrameCollection {

    /** The error records and thresholds of the steps so far. For authors of transforms. */
    ErrorTrail errorTrail();
}
