package io.github.gluesmith.run.bind;

import io.github.gluesmith.io.Format;
import io.github.gluesmith.run.bind.Job.Sink;
import io.github.gluesmith.run.bind.Job.Source;
import io.github.gluesmith.run.bind.Job.StepCall;
import io.github.gluesmith.spec.Problems;
import io.github.gluesmith.spec.job.JobSpec;
import io.github.gluesmith.spec.job.ParameterValues;
import io.github.gluesmith.transform.GlueTransform;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Binds a job file to the transforms and formats on the class path. */
public final class JobBinder {

    private final Map<String, GlueTransform<?>> transforms = GlueTransform.all();
    private final Map<String, Format> formats = Format.all();

    /** The job, or empty after noting every problem of structure and arguments. */
    public Optional<Job> bind(JobSpec spec, ParameterValues parameters, Problems problems) {
        Graph graph = new Graph(problems);
        SettingsReader settings = new SettingsReader(parameters, problems);
        FileBinder files = new FileBinder(formats, settings, graph, problems);
        StepBinder stepBinder = new StepBinder(transforms, settings, graph, problems);

        List<Source> sources = spec.sources().stream()
                .flatMap(block -> files.source(block).stream())
                .toList();
        Map<String, StepCall> steps = new HashMap<>();
        spec.steps().forEach(block -> stepBinder.step(block).ifPresent(step -> steps.put(step.name(), step)));
        List<Sink> sinks = spec.sinks().stream()
                .flatMap(block -> files.sink(block).stream())
                .toList();
        List<String> order = graph.checkAndSort();
        SinkPaths.checkKnown(sources, sinks, parameters, problems);
        new TableRules(parameters, problems).check(sources, sinks);
        if (problems.hasErrors()) {
            return Optional.empty();
        }
        Job job = new Job(
                spec,
                parameters,
                sources,
                order.stream().map(steps::get).filter(Objects::nonNull).toList(),
                sinks);
        new IncrementalMistakes(job, problems).check();
        return problems.hasErrors() ? Optional.empty() : Optional.of(job);
    }
}
