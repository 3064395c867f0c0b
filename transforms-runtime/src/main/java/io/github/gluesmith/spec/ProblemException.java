package io.github.gluesmith.spec;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job, its arguments or its data are wrong. The message is complete, so no stack trace need be shown. */
public class ProblemException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final List<Problem> problems;

    public ProblemException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public ProblemException(Position position, String message) {
        this(List.of(Problem.error(position, message)));
    }

    public ProblemException(String message) {
        this(Position.NONE, message);
    }

    public ProblemException(Position position, String message, @Nullable Throwable cause) {
        this(position, message);
        initCause(cause);
    }

    public List<Problem> problems() {
        return problems;
    }

    /** These problems, each moved or reworded by {@code change}. */
    public ProblemException map(UnaryOperator<Problem> change) {
        return new ProblemException(problems.stream().map(change).toList());
    }

    /** Finds the problem behind a failure, which Spark wraps when it comes from a task. */
    public static Optional<ProblemException> behind(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(ProblemException.class::isInstance)
                .map(ProblemException.class::cast)
                .findFirst();
    }
}
