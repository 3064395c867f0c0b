package io.github.gluesmith.io.sink;

import io.github.gluesmith.spec.ProblemException;

/**
 * A {@link FollowUp} can never succeed, and has saved its data where the message says. The rest of the commit is finished
 * and its plan is removed, so only one run fails.
 */
public final class PublishConflictException extends ProblemException {

    private static final long serialVersionUID = 1L;

    public PublishConflictException(String message) {
        super(message);
    }
}
