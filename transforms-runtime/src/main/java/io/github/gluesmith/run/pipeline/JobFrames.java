package io.github.gluesmith.run.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.github.gluesmith.rows.Rows;
import io.github.gluesmith.rows.errors.ErrorTrail;
import io.github.gluesmith.rows.spark.FrameMarks;
import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Input;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.Frames;
import io.github.gluesmith.transform.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a job's sources and steps have made so far, handed to those that read it. What could not be made is absent. */
public final class JobFrames {

    private final Job job;
    private final Optional<SharedRows> shared;
    private final boolean isPreviewed;
    private final Map<String, Long> readers;
    private final Map<String, Frames> produced;
    private final Map<String, DynamicFrame> read = new HashMap<>();

    /** Starts with the sources. {@code shared} is absent during validation. {@code isPreviewed} says that sinks' rows are read again for display. */
    JobFrames(Job job, Map<String, DynamicFrame> sources, Optional<SharedRows> shared, boolean isPreviewed) {
        this.isPreviewed = isPreviewed;
        this.job = job;
        this.shared = shared;
        this.readers = job.inputs().stream().collect(groupingBy(Input::toString, HashMap::new, Collectors.counting()));
        this.produced = new HashMap<>(sources);
    }

    void put(String step, Frames result) {
        produced.put(step, result);
    }

    /** What a source or step has made. */
    public Optional<Frames> result(String step) {
        return Optional.ofNullable(produced.get(step));
    }

    /** The rows that the readers of {@code input} were given, if it has had any. */
    public synchronized Optional<Rows> read(String input) {
        return Optional.ofNullable(read.get(input)).map(DynamicFrame::rows);
    }

    /** Counts a reader that the job file doesn't name. */
    void addReader(Input input) {
        readers.merge(input.toString(), 1L, Long::sum);
    }

    synchronized Optional<DynamicFrame> frame(Input input) {
        return Optional.ofNullable(produced.get(input.producer()))
                .map(frames -> read.computeIfAbsent(input.toString(), name -> {
                    DynamicFrame frame = pick(input, frames);
                    Rows rows = forReaders(input, frame.rows());
                    FrameMarks.mark(rows, name);
                    return DynamicFrame.of(name, rows, frame.errorTrail());
                }));
    }

    Optional<DynamicFrameCollection> collection(Input whole) {
        return Optional.ofNullable(produced.get(whole.producer()))
                .map(frames -> DynamicFrameCollection.of(((DynamicFrameCollection) frames)
                        .keys().stream()
                                .map(key ->
                                        frame(whole.withKey(key)).orElseThrow().withName(key))
                                .toList()));
    }

    /** The step's inputs as the values of its transform's frame arguments. */
    Optional<List<Node.Entry>> argumentsFor(StepCall step) {
        if (!step.inputs().stream().allMatch(input -> produced.containsKey(input.producer()))) {
            return Optional.empty();
        }
        List<Frames> inputs = step.inputs().stream()
                .<Frames>map(input -> input.whole()
                        ? collection(input).orElseThrow()
                        : frame(input).orElseThrow())
                .toList();
        Signature<?> signature = step.transform().signature();
        List<?> values = signature.takesAnyNumberOfInputs() ? List.of(inputs) : inputs;
        return Optional.of(IntStream.range(0, values.size())
                .mapToObj(i ->
                        new Node.Entry(Node.Scalar.of(signature.inputs().get(i).name()), Node.of(values.get(i))))
                .toList());
    }

    /** A frame of error records starts a new trail, but writing them lifts no limit of the steps that made them. */
    List<ErrorTrail> trailsBehind(Input last) {
        Set<String> upstream = job.upstreamOf(last);
        Stream<Input> errorInputs = job.steps().stream()
                .filter(step -> upstream.contains(step.name()))
                .flatMap(step -> step.inputs().stream())
                .filter(Input::isErrors);
        return Stream.concat(errorInputs, Stream.of(last))
                .map(input -> requireNonNull(produced.get(input.producer())).errorTrail())
                .toList();
    }

    /** Throws at the earliest threshold that the sources and steps behind {@code input} have crossed. */
    void assertWithinThresholds(Input input) {
        trailsBehind(input).forEach(ErrorTrail::assertWithinThresholds);
    }

    /** Where the data decides a collection's keys, a frame that nobody reads is easily overlooked. */
    void warnOfUnwrittenFrames(Problems problems) {
        for (StepCall step : job.steps()) {
            if (!step.hasFixedKeys()
                    && !readers.containsKey(step.name())
                    && produced.get(step.name()) instanceof DynamicFrameCollection collection) {
                List<String> unread = collection.keys().stream()
                        .filter(key -> !readers.containsKey(step.name() + "." + key))
                        .toList();
                if (!unread.isEmpty()) {
                    problems.warn(
                            step.position(),
                            "Nothing reads these frames of '" + step.name() + "': " + Hints.list(unread)
                                    + ". To write them all, give a sink 'input: " + step.name()
                                    + "' and ${key} in its path.");
                }
            }
        }
    }

    private Rows forReaders(Input input, Rows rows) {
        if (shared.isEmpty()) {
            // Only the columns matter to a check, and Spark would analyse all the steps so far again for each new one.
            return rows.change(data -> data.sparkSession().createDataFrame(List.of(), data.schema()));
        }
        long ofWhole = input.key().isEmpty() || input.isErrors() ? 0 : readers.getOrDefault(input.producer(), 0L);
        if (ofWhole + readers.getOrDefault(input.toString(), 0L) > 1) {
            return computeInput(input, () -> shared.get().share(rows));
        }
        return job.sinks().stream()
                        .map(Job.Sink::input)
                        .anyMatch(written -> written.whole()
                                ? written.producer().equals(input.producer())
                                : written.toString().equals(input.toString()))
                ? computeInput(input, () -> stabilizeForPreview(rows))
                : rows;
    }

    /** A local run shows what a sink got by reading its rows again, so they must not change. */
    synchronized Rows stabilizeForPreview(Rows rows) {
        return isPreviewed && shared.isPresent() ? shared.get().stabilize(rows) : rows;
    }

    private Rows computeInput(Input input, Supplier<Rows> work) {
        return SparkMessages.explaining(
                input.position(),
                "Cannot compute '" + input + "'",
                () -> SqlFailures.attributeToStep(job, input.producer(), work));
    }

    private static DynamicFrame pick(Input input, Frames frames) {
        if (frames instanceof DynamicFrameCollection collection) {
            input.requireKeyOf(Optional.of(collection.keys()));
            return input.isErrors()
                    ? collection.errorsAsDynamicFrame()
                    : collection.select(input.key().orElseThrow());
        }
        return input.isErrors() ? ((DynamicFrame) frames).errorsAsDynamicFrame() : (DynamicFrame) frames;
    }
}
