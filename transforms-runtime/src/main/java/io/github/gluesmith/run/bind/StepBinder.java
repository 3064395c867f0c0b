package io.github.gluesmith.run.bind;

import static io.github.gluesmith.run.bind.StepKeys.ALLOW_PARTIAL_JOIN;
import static io.github.gluesmith.run.bind.StepKeys.INPUT;
import static io.github.gluesmith.run.bind.StepKeys.TRANSFORM;

import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Arguments;
import io.github.gluesmith.spec.Node.Mapping;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec.Block;
import io.github.gluesmith.transform.DynamicFrame;
import io.github.gluesmith.transform.DynamicFrameCollection;
import io.github.gluesmith.transform.GlueTransform;
import io.github.gluesmith.transform.Signature;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Binds steps to their transforms. */
record StepBinder(Map<String, GlueTransform<?>> transforms, SettingsReader settings, Graph graph, Problems problems) {

    Optional<StepCall> step(Block block) {
        String owner = "step '" + block.name() + "'";
        Optional<GlueTransform<?>> transform = settings.one(owner, TRANSFORM, block.settings())
                .flatMap(name -> problems.attempt(() -> GlueTransform.named(name, transforms)));
        Optional<List<Input>> inputs = settings.one(owner, INPUT, block.settings())
                .map(named ->
                        transform.map(found -> asTakenBy(found, named, block)).orElse(named));
        boolean allowsPartialJoin =
                settings.one(owner, ALLOW_PARTIAL_JOIN, block.settings()).orElse(false);
        Mapping given = block.settings().without(TRANSFORM.name(), INPUT.name(), ALLOW_PARTIAL_JOIN.name());
        Optional<Arguments> arguments = transform.flatMap(found -> arguments(found, given));
        graph.addProducer(
                block,
                inputs.orElse(List.of()),
                transform.map(found -> output(found, arguments)).orElse(Graph.Output.UNKNOWN));
        return arguments.flatMap(valid -> inputs.map(named -> {
            GlueTransform<?> found = transform.orElseThrow();
            Mapping expanded = settings.parameters().expand(found.signature().settings(), given);
            return new StepCall(
                    block.name(), found, named, expanded, found.keys(valid).isPresent(), allowsPartialJoin);
        }));
    }

    /** Checks the number of inputs, and marks those that stand for a whole collection. */
    private List<Input> asTakenBy(GlueTransform<?> transform, List<Input> inputs, Block block) {
        Signature<?> signature = transform.signature();
        int wanted = signature.takesAnyNumberOfInputs()
                ? Math.max(1, inputs.size())
                : signature.inputs().size();
        if (inputs.size() != wanted) {
            problems.error(
                    block.settings().get(INPUT.name()).orElseThrow().position(),
                    transform.name() + " takes " + wanted + (wanted == 1 ? " input" : " inputs") + ", but "
                            + inputs.size() + (inputs.size() == 1 ? " is" : " are") + " named. Change 'input'.");
            return inputs;
        }
        return IntStream.range(0, wanted)
                .mapToObj(i -> !signature.takesAnyNumberOfInputs()
                                && signature.inputs().get(i).type().equals(DynamicFrameCollection.TYPE)
                        ? inputs.get(i).asWhole()
                        : inputs.get(i))
                .toList();
    }

    /** The arguments, if they are all valid. */
    private Optional<Arguments> arguments(GlueTransform<?> transform, Mapping given) {
        Problems own = new Problems();
        Arguments arguments = new SettingsReader(settings.parameters(), own)
                .bind(transform.name(), transform.signature().settings(), given);
        if (!own.hasErrors()) {
            own.check(() -> transform.check(arguments));
        }
        own.all().forEach(problem -> problems.add(problem.orAt(given.position())));
        return own.hasErrors() ? Optional.empty() : Optional.of(arguments);
    }

    private static Graph.Output output(GlueTransform<?> transform, Optional<Arguments> arguments) {
        if (transform.signature().returnType() == DynamicFrame.class) {
            return Graph.Output.FRAME;
        }
        return arguments.flatMap(transform::keys).map(Graph.Output::collection).orElse(Graph.Output.UNKNOWN);
    }
}
