package io.github.gluesmith.plugin.maven;

import java.io.IOException;
import org.apache.maven.plugin.AbstractMojoExecutionException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/** Carries the failure of a goal that ours has run, such as the compiler's, through code that knows no Maven. */
public final class OtherGoalException extends IOException {

    private static final long serialVersionUID = 1L;

    private final AbstractMojoExecutionException failure;

    OtherGoalException(AbstractMojoExecutionException failure) {
        super(failure.getMessage(), failure);
        this.failure = failure;
    }

    /** Throws it as that goal did, so that Maven shows it as it would there. */
    public void rethrow() throws MojoExecutionException, MojoFailureException {
        if (failure instanceof MojoFailureException ofProject) {
            throw ofProject;
        }
        throw (MojoExecutionException) failure;
    }
}
