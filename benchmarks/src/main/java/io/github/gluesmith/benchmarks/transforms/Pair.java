package io.github.gluesmith.benchmarks.transforms;

import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.Frames;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A transform and the Spark that one would write in its place. Both get the columns of {@link Input}.
 *
 * @param comparable whether the two give equal rows, which is then checked
 * @param job the same work as a job file, where one can say it
 */
record Pair(
        String name,
        Function<DynamicFrame, ? extends Frames> ours,
        Function<Dataset<Row>, List<Dataset<Row>>> byHand,
        boolean comparable,
        Optional<PairJob> job) {

    static Pair of(String name, Function<DynamicFrame, DynamicFrame> ours, UnaryOperator<Dataset<Row>> byHand) {
        return new Pair(name, ours, data -> List.of(byHand.apply(data)), true, Optional.empty());
    }

    static Pair ofMany(
            String name,
            Function<DynamicFrame, DynamicFrameCollection> ours,
            Function<Dataset<Row>, List<Dataset<Row>>> byHand) {
        return new Pair(name, ours, byHand, true, Optional.empty());
    }

    static List<Pair> all() {
        return Stream.of(RowPairs.all(), ColumnPairs.all(), ValuePairs.all())
                .flatMap(List::stream)
                .toList();
    }

    /** For results that differ by design, as generated ids and ciphertexts do. */
    Pair withOtherValues() {
        return new Pair(name, ours, byHand, false, job);
    }

    /** In a job, the transform takes the source and these arguments, and gives one frame or those of these keys. */
    Pair asStep(String arguments, String... keys) {
        return asSteps(List.of("input: rows, transform: " + name.split(",", 2)[0] + ", " + arguments), keys);
    }

    /** In a job, it takes these steps. The first is named "step0", and the sinks read the last. */
    Pair asSteps(List<String> steps, String... keys) {
        String job = name.replaceAll("\\W+", "_");
        return new Pair(name, ours, byHand, comparable, Optional.of(new PairJob(job, steps, List.of(keys))));
    }
}
