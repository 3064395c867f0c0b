package io.github.gluesmith.spec;

import java.io.Serializable;
import java.util.Comparator;

/** Something that the user should mend. The message gives the cause, then the remedy. */
public record Problem(Position position, Severity severity, String message) implements Serializable {

    /** Whether a problem stops the job. */
    public enum Severity {
        ERROR,
        WARNING
    }

    /** The order in which someone reading the files meets the problems. */
    static final Comparator<Problem> READING_ORDER = Comparator.comparing(
            Problem::position,
            Comparator.comparing(Position::file)
                    .thenComparingInt(Position::line)
                    .thenComparingInt(Position::column));

    public static Problem error(Position position, String message) {
        return new Problem(position, Severity.ERROR, message);
    }

    public static Problem warning(Position position, String message) {
        return new Problem(position, Severity.WARNING, message);
    }

    public boolean stopsTheJob() {
        return severity == Severity.ERROR;
    }

    /** This problem, placed at {@code fallback} if it has no position of its own. */
    public Problem orAt(Position fallback) {
        return position.equals(Position.NONE) ? new Problem(fallback, severity, message) : this;
    }

    @Override
    public String toString() {
        return position.equals(Position.NONE) ? message : position + ": " + message;
    }
}
