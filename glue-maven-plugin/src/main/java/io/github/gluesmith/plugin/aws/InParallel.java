package io.github.gluesmith.plugin.aws;

import io.github.gluesmith.spec.ProblemException;
import io.github.gluesmith.spec.Problems;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;

/** Works on many jobs at once, since a deploy spends its time waiting for AWS. */
public final class InParallel {

    private static final int MAX_CONCURRENCY = 25;

    private InParallel() {}

    /** The results in the order of {@code items}. A problem with one stops no other, and all are thrown together. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        List<Supplier<R>> outcomes = items.stream()
                .gather(Gatherers.mapConcurrent(MAX_CONCURRENCY, item -> captureOutcome(item, work)))
                .toList();
        Problems problems = new Problems();
        List<R> results = outcomes.stream()
                .flatMap(outcome -> problems.attempt(outcome).stream())
                .toList();
        problems.throwIfErrors();
        return results;
    }

    public static <T> void forEach(List<T> items, Consumer<T> work) {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }

    /** Defers a {@link ProblemException} to the returned supplier, as {@code mapConcurrent} would cancel the other items. */
    private static <T, R> Supplier<R> captureOutcome(T item, Function<T, R> work) {
        try {
            R result = work.apply(item);
            return () -> result;
        } catch (ProblemException e) {
            return () -> {
                throw e;
            };
        }
    }
}
