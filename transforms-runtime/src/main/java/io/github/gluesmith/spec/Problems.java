package io.github.gluesmith.spec;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Gathers problems, so that one pass reports them all. */
public final class Problems {

    private final Set<Problem> found = new LinkedHashSet<>();

    /**
     * The result of {@code work} for each item.
     *
     * @throws ProblemException with the problems of all the items that have any
     */
    public static <T, R> List<R> mapAll(List<T> items, Function<T, R> work) {
        Problems problems = new Problems();
        List<R> results = items.stream()
                .flatMap(item -> problems.attempt(() -> work.apply(item)).stream())
                .toList();
        problems.throwIfErrors();
        return results;
    }

    public void add(Problem problem) {
        found.add(problem);
    }

    public void error(Position position, String message) {
        add(Problem.error(position, message));
    }

    public void warn(Position position, String message) {
        add(Problem.warning(position, message));
    }

    /** The result of {@code work}, or empty after noting the problems that it threw. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        return attempt(Position.NONE, work);
    }

    /** As {@link #attempt(Supplier)}, placing at {@code fallback} the problems that have no position. */
    public <T> Optional<T> attempt(Position fallback, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (ProblemException e) {
            e.problems().forEach(problem -> add(problem.orAt(fallback)));
            return Optional.empty();
        }
    }

    /** Runs {@code check} and notes the problems that it throws. */
    public void check(Runnable check) {
        attempt(() -> {
            check.run();
            return true;
        });
    }

    public boolean hasErrors() {
        return found.stream().anyMatch(Problem::stopsTheJob);
    }

    /** Errors and warnings, in reading order. */
    public List<Problem> all() {
        return found.stream().sorted(Problem.READING_ORDER).toList();
    }

    public void throwIfErrors() {
        if (hasErrors()) {
            throw new ProblemException(
                    all().stream().filter(Problem::stopsTheJob).toList());
        }
    }
}
