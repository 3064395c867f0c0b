package io.github.gluesmith.io.files;

import io.github.gluesmith.spec.ProblemException;

/** There is nothing at a source's path. */
public final class MissingPathException extends ProblemException {

    private static final long serialVersionUID = 1L;

    MissingPathException(String path) {
        super("Cannot find any file or folder at '" + path + "'. Check the path.");
    }
}
