package io.github.gluesmith.rows.errors;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;

/** There are more error records than the thresholds allow. */
public final class ErrorThresholdException extends ProblemException {

    private static final long serialVersionUID = 1L;

    ErrorThresholdException(Position position, String message) {
        super(position, message);
    }
}
