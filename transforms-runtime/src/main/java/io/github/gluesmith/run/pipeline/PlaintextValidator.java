package io.github.gluesmith.run.pipeline;

import io.github.gluesmith.rows.ColumnPath;
import io.github.gluesmith.run.bind.FileKeys;
import io.github.gluesmith.run.bind.Input;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Hints;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses a sink of error records that would hold the plain text of a column which the job encrypts or hashes. */
record PlaintextValidator(Job job, JobFrames frames) {
    private static final String ENCRYPT = "Encrypt";
    private static final Set<String> PROTECTING_TRANSFORMS = Set.of(ENCRYPT, "CryptographicHash");

    void validateSinks(Problems problems) {
        for (StepCall protector : job.steps()) {
            if (!PROTECTING_TRANSFORMS.contains(TransformCall.of(protector).transform())
                    || protector.inputs().stream().anyMatch(Input::isErrors)) {
                continue;
            }
            Set<String> stages = findPlaintextStages(protector);
            for (Sink sink : job.sinks()) {
                if (!sink.options().find(FileKeys.ALLOW_PLAINTEXT).orElse(false)) {
                    findErrorInputs(sink).stream()
                            .flatMap(errors -> stages.stream().filter(stage -> toleratesErrors(stage, errors)))
                            .sorted()
                            .findFirst()
                            .ifPresent(stage -> problems.error(sink.position(), formatMessage(sink, stage, protector)));
                }
            }
        }
    }

    private static String formatMessage(Sink sink, String stage, StepCall protector) {
        return "Sink '" + sink.name() + "' would get the error records of '" + stage + "', with the plain text of "
                + Hints.list(getColumns(protector)) + ", which step '" + protector.name() + "' protects. Encrypt the "
                + "columns 'record' and 'reason' of the error records first, or protect the sink as you do the source "
                + "and give it 'allow_plaintext: true'.";
    }

    /** The sources and steps whose input has a protected column: all before {@code protector}, and later ones by name. */
    private Set<String> findPlaintextStages(StepCall protector) {
        Set<String> stages = new HashSet<>(job.upstreamOf(protector.name()));
        Set<String> plaintextOutputs = new HashSet<>(stages);
        List<String> columns = getColumns(protector);
        if (encrypts(protector, columns)) {
            plaintextOutputs.remove(protector.name());
        }
        for (StepCall step : job.steps()) {
            if (!stages.contains(step.name())
                    && step.inputs().stream()
                            .anyMatch(input -> plaintextOutputs.contains(input.producer())
                                    && hasAnyColumn(input.producer(), columns))) {
                stages.add(step.name());
                if (!encrypts(step, columns)) {
                    plaintextOutputs.add(step.name());
                }
            }
        }
        return stages;
    }

    /** The {@code .errors} inputs that reach {@code sink}, directly or through steps that don't encrypt them. */
    private List<Input> findErrorInputs(Sink sink) {
        Set<Input> inputs = new HashSet<>(Set.of(sink.input()));
        for (int i = job.steps().size() - 1; i >= 0; i--) {
            StepCall step = job.steps().get(i);
            if (inputs.stream().anyMatch(input -> input.producer().equals(step.name()))
                    && !encrypts(step, List.of("record", "reason"))) {
                inputs.addAll(step.inputs());
            }
        }
        return inputs.stream().filter(Input::isErrors).toList();
    }

    private boolean toleratesErrors(String stage, Input errors) {
        return frames.result(errors.producer())
                .filter(result -> result.errorTrail().toleratesErrorsOf(stage))
                .isPresent();
    }

    private boolean hasAnyColumn(String producer, List<String> columns) {
        return frames.result(producer).stream()
                .flatMap(result -> result instanceof DynamicFrameCollection many
                        ? many.values().stream()
                        : Stream.of((DynamicFrame) result))
                .flatMap(frame -> Stream.of(frame.schema().fieldNames()))
                .anyMatch(name -> columns.stream().anyMatch(name::equalsIgnoreCase));
    }

    private static boolean encrypts(StepCall step, List<String> columns) {
        return TransformCall.of(step).transform().equals(ENCRYPT)
                && getColumns(step).containsAll(columns);
    }

    /** The top-level columns that hold the step's {@code source_columns}. Binding reports invalid ones. */
    private static List<String> getColumns(StepCall step) {
        Optional<List<ColumnPath>> paths = TransformCall.of(step)
                .arguments()
                .get("source_columns")
                .flatMap(node ->
                        new Problems().attempt(() -> ColumnPath.TYPE.list().read(node)));
        return paths.orElse(List.of()).stream()
                .map(path -> path.names().get(0))
                .distinct()
                .toList();
    }
}
