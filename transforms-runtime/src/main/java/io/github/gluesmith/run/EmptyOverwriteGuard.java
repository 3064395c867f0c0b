package io.github.gluesmith.run;

import io.github.gluesmith.rows.spark.SparkMessages;
import io.github.gluesmith.run.bind.Job;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.pipeline.Sources;
import io.github.gluesmith.spec.ProblemException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/** Refuses to replace all of a sink's earlier output because a source was delivered without rows. */
record EmptyOverwriteGuard(Job job, Sources sources) {

    /** Refuses if every source of {@code sink} is empty. An aggregate can make rows of none, so the output is ignored. */
    void requireAnySourceRows(Sink sink, BooleanSupplier holdsData) {
        Set<String> names = findGuardedSources(sink);
        if (!names.isEmpty() && holdsData.getAsBoolean() && names.stream().allMatch(name -> isEmpty(sink, name))) {
            throw createRefusal(sink, "its sources have no rows to replace it with. Check the sources");
        }
    }

    /** Refuses if any source of {@code sink}, which has no rows in this run, is empty. */
    void requireAllSourceRows(Sink sink, BooleanSupplier holdsData) {
        Set<String> names = findGuardedSources(sink);
        if (!names.isEmpty() && holdsData.getAsBoolean()) {
            names.stream().filter(name -> isEmpty(sink, name)).findFirst().ifPresent(name -> {
                throw createRefusal(
                        sink, "this run would empty it while source '" + name + "' has no rows. Check that source");
            });
        }
    }

    /** The sources whose rows reach {@code sink} other than as error records, for which no rows is the normal result. */
    private Set<String> findGuardedSources(Sink sink) {
        Set<String> names = new TreeSet<>();
        if (!sink.mode().replacesAll() || sink.allowEmpty() || sink.input().isErrors()) {
            return names;
        }
        names.add(sink.input().producer());
        for (int index = job.steps().size() - 1; index >= 0; index--) {
            Job.StepCall step = job.steps().get(index);
            if (names.remove(step.name())) {
                step.inputs().stream().filter(input -> !input.isErrors()).forEach(input -> names.add(input.producer()));
            }
        }
        return names;
    }

    private boolean isEmpty(Sink sink, String source) {
        return SparkMessages.explaining(
                sink.path().position(), "Cannot read source '" + source + "'", () -> sources.areEmpty(Set.of(source)));
    }

    private ProblemException createRefusal(Sink sink, String reason) {
        return new ProblemException(
                sink.path().position(),
                "Sink '" + sink.name() + "' already holds data at "
                        + job.parameters().expand(sink.path()).summary() + ", and " + reason
                        + ", or set 'allow_empty: true' if the sink may be emptied.");
    }
}
