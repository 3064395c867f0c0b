package io.github.gluesmith.plugin.state;

import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.state.StartFrom;
import java.util.Optional;

/**
 * A request that a job forget which files it has handled.
 *
 * @param source a key or a source's name, or empty for all
 * @param startFrom what the next run reads, or empty for what the job file says
 */
public record Reset(Optional<String> source, Optional<StartFrom> startFrom) {
    /** The reset that the settings of glue:state ask for, if they ask for one. */
    public static Optional<Reset> of(boolean isAsked, Optional<String> source, Optional<String> startFrom) {
        if (!isAsked && (source.isPresent() || startFrom.isPresent())) {
            throw new ProblemException("glue.source and glue.startFrom are for a reset. Add -Dglue.reset.");
        }
        return isAsked ? Optional.of(new Reset(source, startFrom.map(Reset::start))) : Optional.empty();
    }

    private static StartFrom start(String text) {
        try {
            return StartFrom.TYPE.read(Node.of(text));
        } catch (ProblemException e) {
            throw new ProblemException("Invalid glue.startFrom. " + e.getMessage());
        }
    }
}
