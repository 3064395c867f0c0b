package io.github.gluesmith.engine.cases.rows;

import io.github.gluesmith.spec.Position;
import io.github.gluesmith.spec.ProblemException;

/** A value in a test file that its column's type cannot hold. */
final class Misfit extends ProblemException {

    private static final long serialVersionUID = 1L;

    private final String column;
    private final String reason;

    Misfit(Position position, String column, String reason) {
        super(position, "Invalid value for column '" + column + "'. " + reason);
        this.column = column;
        this.reason = reason;
    }

    String column() {
        return column;
    }

    String reason() {
        return reason;
    }
}
