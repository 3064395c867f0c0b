package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Node;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.Frames;
import io.github.gluesmith.transform.StepContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Applies a job's steps, either to empty frames to check them or to the real rows. */
final class JobSteps {

    private final Job job;
    private final Sources sources;
    private final Optional<SharedRows> shared;
    private final Problems problems;
    private final JobFrames frames;
    private final List<Sink> samples = new ArrayList<>();
    private final Map<String, String> unknownColumns = new HashMap<>();

    /** Starts with no step applied. {@code shared} is absent during validation. */
    JobSteps(Job job, Sources sources, Optional<SharedRows> shared, Problems problems) {
        this.job = job;
        this.sources = sources;
        this.shared = shared;
        this.problems = problems;
        this.frames =
                new JobFrames(job, sources.frames(), shared, sources.localKey().isPresent());
    }

    JobFrames frames() {
        return frames;
    }

    /** A sink for each sample that the steps so far want written. */
    List<Sink> samples() {
        return List.copyOf(samples);
    }

    /** The steps that gave no result, as only rows can tell their columns, each with what would spare it the rows. */
    Map<String, String> unknownColumns() {
        return Collections.unmodifiableMap(unknownColumns);
    }

    /** Applies the steps among {@code names} that have no result yet. */
    void applyAll(Set<String> names) {
        job.steps().stream()
                .filter(step -> names.contains(step.name())
                        && frames.result(step.name()).isEmpty())
                .forEach(this::apply);
    }

    /** Applies {@code step}, unless one of its inputs could not be made. */
    void apply(StepCall step) {
        Optional<List<Node.Entry>> inputs = frames.argumentsFor(step);
        if (inputs.isEmpty()) {
            return;
        }
        Node.Mapping arguments = new Node.Mapping(
                Stream.concat(step.arguments().entries().stream(), inputs.get().stream())
                        .toList(),
                step.position());
        StepContext context = new JobStepContext(
                step,
                job.parameters(),
                shared,
                sources.localKey(),
                this::addSample,
                remedy -> unknownColumns.put(step.name(), remedy),
                problems);
        Frames result = SparkMessages.explaining(
                step.position(),
                "Step '" + step.name() + "' failed",
                () -> SqlFailures.attributeToStep(
                        job, step.name(), () -> step.transform().apply(arguments, context)));
        if (!unknownColumns.containsKey(step.name())) {
            if (shared.isEmpty()) {
                problems.check(() -> PartialJoinValidator.validateStep(job, step, result));
            }
            frames.put(step.name(), result);
        }
    }

    private void addSample(Sink sample) {
        samples.add(sample);
        frames.addReader(sample.input());
    }
}
